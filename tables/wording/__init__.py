"""Amounts, labels and sentences as people read them, in their own language."""
