"""Reading the house's events about many subjects at once."""

from collections.abc import Iterable

from tables.models import HOUSE_STREAM, Event
from tables.records.envelope import Record


def about_any(subjects: Iterable[str]) -> list[Record]:
    """Return the house's events about any of these subjects, the oldest first."""
    events = Event.objects.filter(stream=HOUSE_STREAM, subject__in=list(subjects))
    return sorted(events.records(), key=lambda record: record.seq)
