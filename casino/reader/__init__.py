"""The bridge from a serial card reader to a table."""
