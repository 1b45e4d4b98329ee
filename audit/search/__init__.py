"""The search tables, which list the rounds, shifts, slips and disputes of the trail."""
