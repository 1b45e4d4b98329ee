"""A closed shift's figures: working them out, storing them, and signing them off."""
