"""Dumps and archives: making them, finding room for them, and restoring from them."""
