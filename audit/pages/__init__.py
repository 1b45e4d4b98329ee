"""The back office's pages that are about no one model: the reports, the cage and the tray."""
