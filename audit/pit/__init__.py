"""What is going on at the tables now: their trays, their losses and their dealers' calls."""
