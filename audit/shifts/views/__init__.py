"""A shift's pages: its report, its tray and its review queue."""
