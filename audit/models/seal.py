"""The leaves of the house's Merkle tree."""

from django.db import models

from tables.records.envelope import to_json


def leaf(
    stream: str, first: int, last: int, subject: str | None, part: int, digest: bytes
) -> bytes:
    """Return a segment's leaf. The last event's hash covers them all, since they are chained."""
    fields = {"stream": stream, "first": first, "last": last, "subject": subject, "part": part}
    return to_json(fields | {"hash": digest.hex()})


class Segment(models.Model):
    """A run of consecutive events of one stream with one subject. It is never changed."""

    index = models.BigIntegerField(primary_key=True)
    stream = models.TextField()
    first_seq = models.BigIntegerField()
    last_seq = models.BigIntegerField()
    subject = models.TextField(null=True)  # noqa: DJ001 - null, as in the events
    part = models.PositiveIntegerField()  # among its subject's segments, from 1; else 0
    last_hash = models.BinaryField()
    nodes = models.BinaryField()  # the roots of the subtrees that this leaf completes

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream", "last_seq"], name="segment_end")]
        indexes = [
            models.Index(
                fields=["subject"],
                condition=models.Q(subject__isnull=False),
                name="segment_subject",
            )
        ]

    def __str__(self) -> str:
        return f"{self.stream} events {self.first_seq} to {self.last_seq}"

    @property
    def leaf(self) -> bytes:
        digest = bytes(self.last_hash)
        return leaf(self.stream, self.first_seq, self.last_seq, self.subject, self.part, digest)
