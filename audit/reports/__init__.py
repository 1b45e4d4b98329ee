"""Shift reports: working them out from the trail, storing them, and laying them out."""
