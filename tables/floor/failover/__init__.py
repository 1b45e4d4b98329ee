"""Going on after the database has been replaced by one that may lack the last entries."""
