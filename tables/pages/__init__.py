"""The floor's own screens: the dealer's tablet and the supervisor's view of the pit."""
