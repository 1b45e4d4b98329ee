"""Changing the limits of many tables at once."""
