"""The cashier's work: slips, entering a drop, and importing the count room's file."""
