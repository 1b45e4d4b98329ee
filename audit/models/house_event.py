"""The house's stream, under a name of its own for the admin."""

from tables.models import Event


class HouseEvent(Event):
    class Meta:
        proxy = True
