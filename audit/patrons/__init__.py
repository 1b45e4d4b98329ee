"""Patrons in the back office: ratings, the cash log, markers, and their privacy."""
