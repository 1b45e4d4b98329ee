"""Proving the trail: its seals, verifying it, and the two kinds of bundle."""
