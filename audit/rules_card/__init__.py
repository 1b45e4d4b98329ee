"""The rules card that is posted at a table."""
