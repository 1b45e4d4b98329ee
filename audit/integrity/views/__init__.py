"""Exporting evidence, and reading the house's events."""
