"""Which database this is, as Pitbook last saw it."""

from django.db import models


class Lineage(models.Model):
    """The database's identity, in one row. A promoted or restored copy no longer matches it."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    origin = models.TextField()  # the cluster's identifier, and the trail's own number in it
    timeline = models.TextField()  # PostgreSQL begins a new one at each promotion

    def __str__(self) -> str:
        return f"{self.origin} on timeline {self.timeline}"
