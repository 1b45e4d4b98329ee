"""The pages for limits and for the rules card."""
