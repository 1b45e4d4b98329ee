"""Disputes as a list, and the files that go with them."""

from django.db import models

from tables.trail.records import salted_digest


class Dispute(models.Model):
    """A search table, like rounds: what may be done with a dispute is read from its events."""

    id = models.BigIntegerField("dispute", primary_key=True)
    round = models.TextField(db_index=True)
    seat = models.PositiveSmallIntegerField()
    amount = models.BigIntegerField()
    opened = models.DateTimeField()
    due = models.DateField()
    status = models.TextField(
        choices=[(word, word) for word in ("open", "settled", "upheld", "rejected")]
    )
    unpaid = models.BigIntegerField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Dispute {self.id}"


class Attachment(models.Model):
    """A file that an event names by its salted digest. It is a row so that backups have it."""

    digest = models.CharField(primary_key=True, max_length=64)
    salt = models.CharField(max_length=32)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.digest

    def true_digest(self) -> str:
        return salted_digest(self.salt, bytes(self.content))
