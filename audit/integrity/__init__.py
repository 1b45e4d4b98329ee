"""Auditing the trail: its seals, verifying it, both kinds of bundle, and the house's events."""
