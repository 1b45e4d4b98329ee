"""The patrons' routes."""
