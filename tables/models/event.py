"""The trail's one table."""

from collections.abc import Iterator
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tables.records.envelope import Record, decode

HOUSE_STREAM = "house"  # table codes are upper case, so none can clash with it
# Nearly all events are of these kinds. Any other is found by its shift, so a new kind needs no
# new index.
_BUSY_KINDS = ["card", "action", "round", "refusal"]
_IN_HOUSE = Q(stream=HOUSE_STREAM)


class BodyField(models.BinaryField[bytes, bytes]):
    """An event's body, which is read as the bytes that were hashed however it is stored."""

    def select_format(self, compiler: Any, sql: str, params: Any) -> tuple[str, Any]:
        row = sql.rpartition(".")[0]
        prev = (
            f"SELECT hash FROM tables_event e WHERE stream = {row}.stream AND seq = {row}.seq - 1"
        )
        return f"event_body({row}, ({prev}))", params


class KeyDigest(models.Func):
    """A 64-bit hash of a stream and a key, which makes a far smaller index than the key itself."""

    template = "hashtextextended(%(expressions)s, 0)"
    arg_joiner = " || ' ' || "
    output_field = models.BigIntegerField()


class Events(models.QuerySet["Event"]):
    def records(self) -> Iterator[Record]:
        """Yield each event's record. Raise Unreadable at one that is damaged."""
        return (decode(bytes(body)) for body in self.values_list("body", flat=True))


class Event(models.Model):
    """One link of a stream's hash chain.

    `body` gives the very bytes that were hashed, because jsonb would reorder and respell them.
    The other columns are parts of it, for queries, and `verify` holds them to it.
    """

    stream = models.TextField()
    seq = models.BigIntegerField(_("Event"))
    kind = models.TextField(_("Kind"))
    shift = models.BigIntegerField(null=True)
    subject = models.TextField(_("Subject"), null=True)  # noqa: DJ001 - null, as in the body
    time = models.DateTimeField(_("Time"))
    key = models.TextField(null=True)  # noqa: DJ001
    body = BodyField()
    hash = models.BinaryField()

    objects = Events.as_manager()

    class Meta:
        # Every index slows every card, so those that few events need are partial.
        constraints = [models.UniqueConstraint(fields=["stream", "seq"], name="event_place")]
        indexes = [
            models.Index(
                KeyDigest("stream", "key"), condition=Q(key__isnull=False), name="event_key"
            ),
            models.Index(fields=["id"], condition=_IN_HOUSE, name="event_house_id"),
            models.Index(fields=["stream", "seq"], condition=Q(kind="carry"), name="event_carry"),
            models.Index(fields=["stream", "seq"], condition=Q(kind="setup"), name="event_setup"),
            models.Index(fields=["time"], condition=Q(kind="loss"), name="event_loss"),
            models.Index(fields=["kind", "seq"], condition=_IN_HOUSE, name="event_house_kind"),
            models.Index(fields=["subject"], condition=_IN_HOUSE, name="event_house_subject"),
            models.Index(
                fields=["shift"],
                condition=Q(shift__isnull=False) & ~Q(kind__in=_BUSY_KINDS),
                name="event_shift",
            ),
            models.Index(
                fields=["stream", "shift"], condition=Q(kind="shift-open"), name="event_opening"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stream} event {self.seq}"

    @property
    def record(self) -> Record:
        return decode(bytes(self.body))
