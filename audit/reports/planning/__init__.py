"""Planning the floor: what an open hour yields, and advice on tables and minimums."""
