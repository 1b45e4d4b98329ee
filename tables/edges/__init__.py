"""The house edges of a house's rule sets: keeping them, and comparing two."""
