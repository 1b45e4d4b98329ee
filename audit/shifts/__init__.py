"""A shift's figures: working them out, storing them, reviewing its acts and signing it off."""
