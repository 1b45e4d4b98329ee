"""The reports that people read: a shift's, and those for a period."""
