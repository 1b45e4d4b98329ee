"""The cases that a day's payments open, for a compliance officer to close."""

from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Q

from audit.models import CashCase, Job
from audit.patrons import cash
from audit.patrons.events import CaseClosed, CaseOpened
from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import HOUSE_STREAM, House, Note, Policy
from tables.trail import reader, writer
from tables.wording.money import stored

JOB = "patrons"


def last_looked() -> datetime | None:
    return Job.objects.filter(name=JOB).values_list("succeeded", flat=True).first()


def open_what_is_due(now: datetime) -> None:
    """Open a case for each day that has reached the threshold, however long the worker was away.

    Payments that name nobody wait until their gaming day is over, so that the pit can name them.
    """
    limits, today = Policy.objects.get().thresholds, House.current().gaming_day(now)
    looked = last_looked()
    since = min(looked, now) - cash.LATELY if looked else datetime.fromtimestamp(0, UTC)
    for day in cash.changed_since(since, limits.case, limits):
        for direction in cash.DIRECTIONS:
            if day.total(direction) >= limits.case and (day.person or day.day < today):
                _open(day, direction)


def _open(day: cash.Day, direction: cash.Direction) -> None:
    """Open a case unless one is open. A change after a case was closed opens another."""
    ids = day.person.ids if day.person else []
    own = Q(patron__in=ids) if day.person else Q(table=day.table)
    cases = CashCase.objects.filter(own, gaming_day=day.day, direction=direction)
    last = max(each.changed for each in day.going(direction))
    if cases.filter(Q(closed=None) | Q(closed__gte=last)).exists():
        return
    with transaction.atomic():
        writer.lock_house()
        whose = list(map(str, ids)) or [f"at-{day.table}"]
        subjects = [f"cash-{direction}-{day.day}-{each}" for each in whose]
        opened = [record.seq for each in subjects for record in reader.about(HOUSE_STREAM, each)]
        if cases.filter(pk__in=opened, closed__lt=last).count() == len(opened):  # none is newer
            amount, patron = stored(day.total(direction)), ids[0] if ids else None
            case = CaseOpened(patron, day.day, direction, amount, day.table or None)
            book.enter_at_house(case, Sender(), subjects[0])


def total(case: CashCase) -> int:
    """Return the total of a case's day as it now stands."""
    return cash.of_day(case.patron or case.table, case.gaming_day).total(case.direction)


@transaction.atomic
def close(case: int, reference: str, sender: Sender) -> None:
    writer.lock_house()
    if not CashCase.objects.filter(pk=case).exists() or reader.about(HOUSE_STREAM, f"case-{case}"):
        raise Refusal("not-open", "That case is not open.")
    book.enter_at_house(CaseClosed(case, Note.keep(reference)), sender, f"case-{case}")
