"""How far the daily check has got."""

from django.db import models


class Checked(models.Model):
    """One row for each stream, and one for the seals."""

    series = models.TextField(primary_key=True)
    new = models.BigIntegerField(default=0)  # all up to here has been read once
    old = models.BigIntegerField(default=0)  # and up to here again, in this rotation
    day = models.DateField(null=True)  # the gaming day for which `owed` was worked out
    owed = models.BigIntegerField(default=0)  # how much of the old that day has yet to read

    def __str__(self) -> str:
        return self.series
