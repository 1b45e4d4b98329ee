"""The patrons' pages."""
