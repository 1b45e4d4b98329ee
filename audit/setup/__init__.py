"""Setting tables up: many tables' limits at once, readers' code maps, and the rules card."""
