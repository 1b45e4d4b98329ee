"""Reviewing corrections, rulings and what a dealer did alone."""
