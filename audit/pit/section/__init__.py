"""A supervisor's section: several counted tables on one screen, with no device paired to any."""
