"""Who works a table and when: shifts, dealers, and gaps in the record."""
