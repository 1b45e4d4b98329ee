"""Who plays: the register of patrons, their seats, and their markers."""
