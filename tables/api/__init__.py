"""The HTTP API of the floor."""
