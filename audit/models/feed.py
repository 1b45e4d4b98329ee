"""The order in which the feed gives events out."""

from django.db import models


class Release(models.Model):
    """A run of one stream's events that has been let into the feed.

    Rows are numbered under a lock, so they commit in order, as the events' own ids do not. A
    consumer's cursor names one, which is why `pitbook rebuild` leaves them alone.
    """

    number = models.BigIntegerField(primary_key=True)
    stream = models.TextField()
    first_seq = models.BigIntegerField()
    last_seq = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "last_seq"], name="release_end")]

    def __str__(self) -> str:
        return f"{self.stream} events {self.first_seq} to {self.last_seq}"
