"""The review of acts that had no second person, and of corrections that add up."""
