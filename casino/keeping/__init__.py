"""What dumps and archives share, and the archive itself. Dumps are in `casino.backups`."""
