"""Stored rounds: finding their events, playing them again, and putting them into words."""
