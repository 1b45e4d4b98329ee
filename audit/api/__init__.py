"""The back office's API routes."""
