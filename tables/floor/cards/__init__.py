"""Cards as they reach the table, from a dealer's taps or from a reader."""
