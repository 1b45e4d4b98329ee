"""Running the floor: how full and how quick the tables are, and how each dealer is getting on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Func, JSONField
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Link, Rate, Section, shown
from audit.core.period import Period
from audit.models import Result
from tables.models import House, Staff, Table

WEEKS = 13  # of a dealer's trend
_HOUR = timedelta(hours=1)
_WANTED = ("opened", "closed", "by_hour", "by_dealer")
Sums = Counter[str]


def document(period: Period) -> Document:
    seats, zone = dict(Table.objects.values_list("code", "seats")), House.current().zone
    by_hour: dict[tuple[int, int], Sums] = defaultdict(Counter)
    by_table: dict[str, Sums] = defaultdict(Counter)
    by_week: dict[int, dict[date, Sums]] = defaultdict(lambda: defaultdict(Counter))
    for table, day, figures in _shifts(period):
        for hour, sums in _hours(figures, seats[table]):
            local = hour.astimezone(zone)
            by_hour[local.weekday(), local.hour].update(sums)
            by_table[table].update(sums)
        for line in figures["by_dealer"]:
            own = {name: line[name] for name in ("rounds", "seconds")}
            week = by_week[line["dealer"]][day - timedelta(days=day.weekday())]
            week.update(own | {"mistakes": line["corrections"] + line["mispays"]})
    full = _(
        "How many of the seats were played, in percent, while there was play. From closed shifts."
    )
    quick = _("For each hour that a table was open.")
    return Document(
        _("Running the floor"),
        period.subtitle,
        f"floor-{period.file_name}",
        [
            _week(_("Occupancy"), by_hour, _occupancy, full),
            _week(_("Rounds an hour"), by_hour, _pace, quick),
            _tables(by_table, period),
            _trend(_("Dealers' rounds an hour"), by_week, _pace),
            _trend(_("Dealers' mistakes per 1,000 rounds"), by_week, _mistakes),
        ],
    )


def _shifts(period: Period) -> Iterator[tuple[str, date, dict[str, Any]]]:
    """Yield each dealt shift's table, day and hourly figures. The rest stay in the database."""
    pairs = ", ".join(f"'{name}', f->'{name}'" for name in _WANTED)
    template = f"(SELECT jsonb_build_object({pairs}) FROM (SELECT %(expressions)s AS f) AS own)"
    parts = Func("report__figures", template=template, output_field=JSONField())
    dealt = Result.objects.filter(period.shifts, game="")
    return dealt.values_list("table", "gaming_day", parts).iterator()


def _hours(figures: dict[str, Any], seats: int) -> Iterator[tuple[datetime, dict[str, int]]]:
    opened, closed = (datetime.fromisoformat(figures[name]) for name in ("opened", "closed"))
    local = opened.astimezone(House.current().zone)
    hour = local.replace(minute=0, second=0, microsecond=0).astimezone(UTC)
    while hour < closed:
        yield (
            hour,
            {"seconds": round((min(closed, hour + _HOUR) - max(opened, hour)).total_seconds())},
        )
        hour += _HOUR
    for line in figures["by_hour"]:
        played = {"rounds": line["rounds"], "hands": line["hands"], "seats": line["rounds"] * seats}
        yield datetime.fromisoformat(line["hour"]), played


def _occupancy(sums: Sums) -> Cell:
    """Return the percentage of seats played, capped at 100 since a split counts as two hands."""
    return (
        min(100, round(100 * sums["hands"] / sums["seats"])) if sums["seats"] else 0 if sums else ""
    )


def _pace(sums: Sums) -> Cell:
    return round(3600 * sums["rounds"] / sums["seconds"]) if sums["seconds"] else ""


def _mistakes(sums: Sums) -> Cell:
    return round(1000 * sums["mistakes"] / sums["rounds"]) if sums["rounds"] else ""


def _week(
    title: str, by_hour: dict[tuple[int, int], Sums], figure: Callable[[Sums], Cell], note: str
) -> Section:
    """Return a heat map of the week. Its days are gaming days, so the small hours come last."""
    start = House.current().day_starts.hour
    used = {hour for _day, hour in by_hour}
    hours = [hour for hour in range(start, start + 24) if hour % 24 in used]
    rows: list[list[Cell]] = [
        [str(name), *(figure(by_hour.get(((day + h // 24) % 7, h % 24), Counter())) for h in hours)]
        for day, name in WEEKDAYS.items()
    ]
    columns = [_("Gaming day"), *(f"{hour % 24:02}" for hour in hours)]
    return Section(title, columns, rows if hours else [], note=note, is_shaded=True)


def _tables(by_table: dict[str, Sums], period: Period) -> Section:
    def line(label: Cell, sums: Sums) -> list[Cell]:
        hours = Rate(round(Decimal(sums["seconds"]) / 3600, 1))
        return [label, hours, sums["rounds"], _pace(sums), _occupancy(sums)]

    days = {"first": period.first.isoformat(), "last": period.last.isoformat()}
    rows = [
        line(
            Link(code, reverse("report", args=["floor"], query=days | {"table": code})),
            by_table[code],
        )
        for code in sorted(by_table, key=lambda code: (len(code), code))
    ]
    columns = _("Table"), _("Hours"), _("Rounds"), _("Rounds an hour"), _("Occupancy")
    total = line(_("Total"), sum(by_table.values(), Counter())) if rows else ()
    return Section(_("By table"), columns, rows, total)


def _trend(
    title: str, by_week: dict[int, dict[date, Sums]], figure: Callable[[Sums], Cell]
) -> Section:
    weeks = sorted({week for own in by_week.values() for week in own})[-WEEKS:]
    rows: list[list[Cell]] = [
        [staff.name, *(figure(by_week[staff.pk].get(week, Counter())) for week in weeks)]
        for staff in Staff.objects.filter(pk__in=list(by_week))
    ]
    note = _("For each week, under its Monday.")
    return Section(title, [_("Dealer"), *map(shown, weeks)], rows, note=note, is_shaded=True)
