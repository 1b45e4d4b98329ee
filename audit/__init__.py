"""The back office. It reads the trail: verifies it, reconciles it and reports on it."""
