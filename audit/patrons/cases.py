"""The cases that a day's payments open, for a compliance officer to close."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import product

from django.db import transaction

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
WITH_PATRONS = CashCase.objects.select_related("patron__merged_into")


def last_looked() -> datetime | None:
    return Job.objects.filter(name=JOB).values_list("succeeded", flat=True).first()


def open_what_is_due(now: datetime) -> None:
    """Open a case for each day that has reached the threshold, however long the worker was away.

    Payments that name nobody wait until their gaming day is over, so that the pit can name them.
    """
    limits, today = Policy.objects.get().thresholds, House.current().gaming_day(now)
    looked = last_looked()
    since = min(looked, now) - cash.LATELY if looked else datetime.fromtimestamp(0, UTC)
    days = cash.changed_since(since, limits.case, limits)
    known = defaultdict(list)
    for case in WITH_PATRONS.filter(gaming_day__in={day.day for day in days}):
        known[_day_of(case), case.direction].append(case.closed)
    for day, direction in product(days, cash.DIRECTIONS):
        if day.total(direction) >= limits.case and (day.person or day.day < today):
            last = max(each.changed for each in day.going(direction))
            if all(closed and closed < last for closed in known[day.key, direction]):
                _open(day, direction, last)


def _day_of(case: CashCase) -> cash.DayKey:
    return case.gaming_day, case.patron and case.patron.person, case.table


def _open(day: cash.Day, direction: cash.Direction, last: datetime) -> None:
    """Open a case, unless the trail has one that is open or was closed after the last change."""
    ids = day.person.ids if day.person else []
    with transaction.atomic():
        writer.lock_house()
        whose = list(map(str, ids)) or [f"at-{day.table}"]
        subjects = [f"cash-{direction}-{day.day}-{each}" for each in whose]
        opened = [record.seq for each in subjects for record in reader.about(HOUSE_STREAM, each)]
        if CashCase.objects.filter(pk__in=opened, closed__lt=last).count() == len(opened):
            amount, patron = stored(day.total(direction)), ids[0] if ids else None
            case = CaseOpened(patron, day.day, direction, amount, day.table or None)
            book.enter_at_house(case, Sender(), subjects[0])


def with_totals(found: Iterable[CashCase]) -> list[tuple[CashCase, int]]:
    """Return each case with the total of its day as that now stands."""
    if not (cases := list(found)):
        return []
    dates, people, tables = map(set, zip(*map(_day_of, cases), strict=True))
    days = {day.key: day for day in cash.of_days(dates, people - {None}, tables)}
    return [
        (case, day.total(case.direction) if (day := days.get(_day_of(case))) else 0)
        for case in cases
    ]


@transaction.atomic
def close(case: int, reference: str, sender: Sender) -> None:
    writer.lock_house()
    if not CashCase.objects.filter(pk=case).exists() or reader.about(HOUSE_STREAM, f"case-{case}"):
        raise Refusal("not-open", "That case is not open.")
    book.enter_at_house(CaseClosed(case, Note.keep(reference)), sender, f"case-{case}")
