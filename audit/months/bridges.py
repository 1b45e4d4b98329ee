"""The bridge from a closed month's books to its shifts as they now stand.

A closed month never changes, but its shifts may be amended, and every other report follows them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from decimal import Decimal
from math import inf
from typing import NamedTuple

from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.core.period import Period, month_after, month_name
from audit.models import ClosedMonth, Report, Result
from audit.shifts.public import shift_link
from tables.models import TableScope, Venue
from tables.records.envelope import Data
from tables.wording import labels
from tables.wording.money import amount_of, net_from_stored, stored


class Takings(NamedTuple):
    drop: int = 0
    win: int = 0

    @classmethod
    def of_report(cls, figures: Data) -> "Takings":
        """Return what a shift's report brings to the books. A shared box is its last shift's."""
        shared = figures["shared_drop"]
        own = shared if shared and shared["shifts"][-1] == figures["shift"] else figures
        return cls(*(net_from_stored(own[name] or "0") for name in cls._fields))

    @classmethod
    def summed(cls, each: Iterable["Takings"]) -> "Takings":
        return cls(*map(sum, zip(*each, strict=True)))

    def less(self, other: "Takings") -> "Takings":
        return Takings(self.drop - other.drop, self.win - other.win)

    @property
    def as_text(self) -> tuple[str, str]:
        return stored(self.drop), stored(self.win)

    @property
    def cells(self) -> list[Cell]:
        return [amount_of(self.drop), amount_of(self.win)]


class LateChange(NamedTuple):
    """What one later month books for a shift of a closed one. Each month is its first day."""

    shift: int
    table: str
    day: date
    booked_in: date
    by: Takings


def late_changes(shifts: Q) -> Iterator[LateChange]:
    """Yield the changes to the drop and win of any of these shifts since its month closed."""
    closes: dict[date, float] = dict(
        ClosedMonth.objects.order_by("month").values_list("month", "last_report")
    )
    if not closes:
        return
    since_its_close = (
        Q(gaming_day__gte=month, gaming_day__lt=month_after(month), report__gt=last_report)
        for month, last_report in closes.items()
    )
    changed = Result.objects.filter(shifts, Q(*since_its_close, _connector=Q.OR))
    versions = defaultdict(list)
    for report in Report.objects.filter(shift__in=changed.values("shift")).defer("rounds"):
        versions[report.shift].append(report)  # the newest first
    closes[month_after(max(closes))] = inf
    for shift, reports in sorted(versions.items()):
        table, day, booked = reports[0].table, reports[0].gaming_day, None
        for month in (each for each in closes if each >= day.replace(day=1)):
            seen = (Takings.of_report(r.figures) for r in reports if r.pk <= closes[month])
            stood = next(seen, Takings())
            if booked is not None and stood != booked:
                yield LateChange(shift, table, day, month, stood.less(booked))
            booked = stood


class Bridge(NamedTuple):
    """From a month as closed to now: `closed`, less `brought`, plus the `changes`, is `stands`."""

    month: date
    closed: Takings
    brought: Takings  # the changes to earlier months that it booked
    changes: list[LateChange]
    stands: Takings


def bridges_in(period: Period) -> Iterator[Bridge]:
    """Yield one for each closed month in a period whose books are not just its shifts' figures."""
    changes = defaultdict(list)
    months = Period(period.first.replace(day=1), _end_of(period.last), scope=period.scope)
    for change in late_changes(months.shifts):
        changes[change.day.replace(day=1)].append(change)
    closed = ClosedMonth.objects.filter(month__range=(months.first, months.last)).order_by("month")
    for month, adjustments in closed.values_list("month", "books__adjustments"):
        brought = _booked(adjustments, period.scope)
        if changes[month] or any(brought):
            days = closed.values_list("books__days", flat=True).get(month=month)
            own = Result.objects.filter(months._replace(first=month, last=_end_of(month)).shifts)
            stands = own.aggregate(drop=Sum("drop", default=0), win=Sum("win", default=0))
            as_closed = _booked([*days, *adjustments], period.scope)
            yield Bridge(month, as_closed, brought, changes[month], Takings(**stands))


def bridges_of(report: Report) -> Iterable[Bridge]:
    """Return the bridge for a shift's table, if that shift has changed since its month closed."""
    period = Period(report.gaming_day, report.gaming_day, scope=TableScope((report.table,)))
    return bridges_in(period) if any(late_changes(Q(shift=report.shift))) else ()


def _end_of(day: date) -> date:
    return month_after(day) - timedelta(days=1)


def _booked(lines: list[Data], scope: TableScope) -> Takings:
    own = (line["amounts"] for line in lines if scope.has(line["table"]))
    return Takings.summed(Takings(each.get("drop", 0), each.get("win", 0)) for each in own)


def bridge_sections(found: Iterable[Bridge]) -> list[Section]:
    """Return the one section that shows these bridges, or none if there are none."""
    rows = [row for bridge in found for row in _rows(bridge)]
    where = _("Gaming day"), _("Table"), _("Shift"), _("Booked in")
    note = _(
        "A closed month's figures, tax and shares never change, so a late change is booked in the "
        "first open month. The other reports and the files show each shift as it now stands."
    )
    columns = _("Figure"), *where, *labels.figures("drop", "win")
    return [Section(_("Since the month closed"), columns, rows, note=note)] if rows else []


def _rows(bridge: Bridge) -> Iterator[list[Cell]]:
    name, nowhere = month_name(bridge.month), [""] * 4
    yield [_("{month}, as it was closed").format(month=name), *nowhere, *bridge.closed.cells]
    if any(bridge.brought):
        taken_off = Takings().less(bridge.brought)
        yield [_("Less what it booked for earlier months"), *nowhere, *taken_off.cells]
    for each in bridge.changes:
        where: list[Cell] = [each.day, each.table, shift_link(each.shift)]
        yield [_("Changed later"), *where, month_name(each.booked_in), *each.by.cells]
    stands = _("{month}, as its shifts now stand").format(month=name)
    yield [stands, *nowhere, *bridge.stands.cells]


def host_percentages(venues: Iterable[Venue], period: Period) -> dict[int, set[Decimal | None]]:
    """Return each host's percentages in a period. A closed month keeps those that it had.

    None stands for terms with a rent or a minimum, which only a whole month can be held to.
    """
    first = period.first.replace(day=1)
    closed = ClosedMonth.objects.filter(month__range=(first, period.last))

    def as_closed(host: Data) -> Decimal | None:
        return None if host.get("rent") or host.get("minimum") else Decimal(host["percent"])

    kept = [
        {host["id"]: as_closed(host) for host in hosts}
        for hosts in closed.values_list("books__hosts", flat=True)
    ]
    months = 12 * (period.last.year - first.year) + period.last.month - first.month + 1
    kept += [{}] * (len(kept) < months)
    now = {v.pk: None if v.rent or v.minimum_share else v.share for v in venues}
    return {id: {each.get(id, percent) for each in kept} for id, percent in now.items()}
