"""Stored rounds: finding them, playing them again, and putting them into words."""
