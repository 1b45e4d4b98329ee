"""Turning a closed shift into a stored report. Doing it twice stores it once."""

from django.db.models import Exists, OuterRef, QuerySet

from audit.models import Report, Shift
from audit.reports.figures import Reckoning
from tables.models import Event


def edges(shift: int) -> tuple[Event | None, Event | None]:
    """The events that opened and closed a shift."""
    found = Event.objects.filter(shift=shift, kind__in=["shift-open", "shift-close"])
    by_kind = {event.kind: event for event in found}
    return by_kind.get("shift-open"), by_kind.get("shift-close")


def latest(shift: int) -> Report | None:
    return Report.objects.filter(shift=shift).order_by("-version").first()


def reconcile(shift: int) -> Report | None:
    """The shift's report, made now if there is none. None while the shift is open."""
    opened, closed = edges(shift)
    if opened is None or closed is None:
        return None
    if stored := latest(shift):
        return stored
    figures = Reckoning(opened, closed).figures()
    columns = {"table": opened.stream, "gaming_day": figures["gaming_day"], "last_seq": closed.seq}
    report, _ = Report.objects.get_or_create(
        shift=shift,
        version=1,
        defaults=columns | {"figures": figures, "mismatches": len(figures["mismatches"])},
    )
    return report


def due() -> QuerySet[Shift]:
    covered = Report.objects.filter(shift=OuterRef("id"), last_seq__gte=OuterRef("last_fact"))
    return Shift.objects.filter(~Exists(covered), closed__isnull=False).order_by("id")
