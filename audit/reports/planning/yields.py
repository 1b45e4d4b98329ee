"""Yield: how each table, venue and hour of the week uses its open time, and what that leaves."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any

from django.db.models import F, FloatField, QuerySet, Sum
from django.db.models.functions import Cast
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Link, Rate, Section, not_applicable
from audit.core.period import Period
from audit.models import HourUse, ShiftUse
from audit.reports.planning import week
from audit.reports.planning.rents import rents_in
from audit.staff.public import weekly_sections
from tables.models import House, Policy, Table, Venue
from tables.wording.messages import isolated, together
from tables.wording.money import amount_of, money

Sums = Counter[str]
_LEAST_OPEN = 300  # seconds. The last moments of a shift would be the brightest hour on a map.
_SUMMED = ("seconds", "busy_seconds", "seat_seconds", "player_seconds", "rounds", "bets", "staked")


def document(period: Period) -> Document:
    report = _Yield(period)
    whole = _added(report.dealt.values())
    full = Rate(
        round(Decimal(100 * whole["player_seconds"] / (whole["seat_seconds"] or 1)), 1), True
    )
    headlines = [(_("Hours"), _hours(whole["seconds"])), (_("Occupancy"), full)]
    headlines.append((_("Yield an hour"), report.an_hour(whole)))
    return Document(
        _("Yield"),
        period.subtitle,
        f"floor-{period.file_name}",
        [*report.by_venue(), report.by_table(), *report.by_hour(), *weekly_sections(period)],
        headlines if whole else (),
    )


def _sums(rows: QuerySet[Any], *keys: str, **more: Any) -> dict[Any, Sums]:
    wanted = {name: Sum(name) for name in (*_SUMMED, "theoretical_win")} | more
    grouped = rows.values(*keys).annotate(**{f"sum_{name}": each for name, each in wanted.items()})
    return {
        tuple(row[key] for key in keys): Counter({n: row[f"sum_{n}"] or 0 for n in wanted})
        for row in grouped
    }


def _added(every: Iterable[Sums]) -> Sums:
    whole: Sums = Counter()
    for sums in every:
        whole.update(sums)
    return whole


def _hours(seconds: float) -> Cell:
    return Rate(round(Decimal(max(seconds, 0)) / 3600, 1))


def _occupancy(sums: Sums) -> Cell:
    seats = sums["seat_seconds"]
    return min(round(100 * sums["player_seconds"] / seats), 100) if seats else ""


def _pace(sums: Sums) -> Cell:
    return round(3600 * sums["rounds"] / sums["seconds"]) if sums["seconds"] else ""


def _average(amount: float, count: float) -> Cell:
    return amount_of(round(amount / count)) if count else ""


def _counted_line(label: Cell, sums: Sums, lacking: int) -> list[Cell]:
    return [label, _hours(sums["seconds"]), *[not_applicable()] * lacking]


class _Yield:
    def __init__(self, period: Period) -> None:
        self.period, self.wage = period, Policy.objects.get().wage
        shifts = ShiftUse.objects.filter(period.shifts)
        sums = _sums(shifts, "table", "is_counted", minimums=Sum("minimums"))
        self.dealt = {code: own for (code, is_counted), own in sums.items() if not is_counted}
        self.counted = {code: own for (code, is_counted), own in sums.items() if is_counted}
        tables = Table.objects.filter(period.scope.by("code")).select_related("venue")
        self.venues = {table.code: table.venue for table in tables.order_by("venue")}
        for code, own in self.dealt.items():
            share = float(venue.share) / 100 if (venue := self.venues.get(code)) else 0
            own.update({"share": own["theoretical_win"] * share})

    def left(self, sums: Sums) -> float:
        wages = (self.wage or 0) * sums["seconds"] / 3600
        return sums["theoretical_win"] - wages - sums["share"] - sums["rent"]

    def an_hour(self, sums: Sums) -> Cell:
        return _average(3600 * self.left(sums), sums["seconds"])

    def columns(self, first: str) -> list[str]:
        return [
            *(first, _("Hours"), _("Idle hours"), _("Rounds"), _("Rounds an hour"), _("Occupancy")),
            *(_("Average bet"), _("Average minimum"), _("Theoretical win an hour")),
            _("Yield an hour"),
        ]

    def line(self, label: Cell, sums: Sums) -> list[Cell]:
        seconds = sums["seconds"]
        return [
            *(label, _hours(seconds), _hours(seconds - sums["busy_seconds"])),
            *(sums["rounds"], _pace(sums), _occupancy(sums)),
            *(_average(sums[name], sums["bets"]) for name in ("staked", "minimums")),
            _average(3600 * sums["theoretical_win"], seconds),
            self.an_hour(sums),
        ]

    def by_table(self) -> Section:
        url, rows = reverse("report", args=["floor"]), []
        for code in sorted({*self.dealt, *self.counted}, key=lambda code: (len(code), code)):
            link = Link(code, f"{url}?{self.period._replace(chosen=f'table={code}').query}")
            if code in self.dealt:
                rows.append(self.line(link, self.dealt[code]))
            if code in self.counted:
                rows.append(_counted_line(link, self.counted[code], 8))
        total = self.line(_("Total"), _added(self.dealt.values())) if self.dealt else []
        about = _(
            "From closed shifts. Occupancy is players against seats, in percent, over all the "
            "open time. A wait of more than 3 minutes for the next round is idle. Yield is the "
            "theoretical win, which is for best play, less wages and the host's share of it."
        )
        wages = _("Wages are {amount} an hour.").format(amount=isolated(money(self.wage or 0)))
        notes = [about, _("No wages are set in House policy.") if self.wage is None else wages]
        notes += [_("The total leaves counted tables out.")] * bool(self.counted)
        return Section(_("By table"), self.columns(_("Table")), rows, total, " ".join(notes))

    def by_venue(self) -> list[Section]:
        """Return the section by venue. Rent cannot be split, so part of a venue gets none."""
        if self.period.named or "table=" in self.period.chosen:
            return []
        dealt: dict[Venue | None, Sums] = defaultdict(Counter)
        counted: dict[Venue | None, Sums] = defaultdict(Counter)
        for code, venue in self.venues.items():
            dealt[venue].update(self.dealt.get(code, {}))
            counted[venue].update(self.counted.get(code, {}))
        if not any(dealt):
            return []
        rents, rows = rents_in(self.period, filter(None, dealt)), []
        for venue, sums in dealt.items():
            name = str(venue or House.current())
            if counted[venue] and not sums:
                rows.append(_counted_line(name, counted[venue], 10))
            elif (rent := rents[venue.pk] if venue else 0) or sums:
                sums.update({"rent": rent})
                amounts = sums["share"] + rent, self.left(sums)
                rows.append([*self.line(name, sums), *(amount_of(round(each)) for each in amounts)])
        columns = [*self.columns(capfirst(_("venue"))), _("To the host"), _("Yield")]
        notes = [_("Only here is the yield less rent and any least share, for the period's days.")]
        mixed = [str(v or House.current()) for v in dealt if dealt[v]["seconds"] and counted[v]]
        if mixed:
            apart = _("The counted tables at {venues} are left out. Their win is under Results.")
            notes.append(apart.format(venues=together(mixed)))
        return [Section(_("By venue"), columns, rows, note=" ".join(notes))]

    def by_hour(self) -> list[Section]:
        more: dict[str, Any] = {"minimums": Sum(Cast("minimum", FloatField()) * F("bets"))}
        if any(venue and venue.share for venue in self.venues.values()):
            share = Cast("table__venue__share", FloatField())
            more["share"] = Sum(F("theoretical_win") * share / 100)
        found = _sums(HourUse.objects.filter(self.period.shifts), "week_hour", **more)
        hours = {hour: sums for (hour,), sums in found.items()}
        unit: int = 10 ** House.current().decimals

        def left(sums: Sums) -> Cell:
            return round(3600 * self.left(sums) / sums["seconds"] / unit)

        def heat_map(title: str, figure: Callable[[Sums], Cell], note: str) -> Section:
            figures = {h: figure(own) for h, own in hours.items() if own["seconds"] >= _LEAST_OPEN}
            return week.heat_map(title, figures, note)

        rows = [self.line(week.name_of(hour), hours[hour]) for hour in week.in_order(hours)]
        return [
            heat_map(_("Yield an hour"), left, _("For each hour that a table was open.")),
            heat_map(_("Occupancy"), _occupancy, _("Players against seats open, in percent.")),
            heat_map(_("Rounds an hour"), _pace, _("For each hour that a table was open.")),
            Section(_("By hour of the week"), self.columns(_("Hour")), rows),
        ]
