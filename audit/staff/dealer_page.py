"""One dealer's page: against the house, week by week, and the rounds behind each figure."""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property, partial

from django.db.models import Q
from django.db.models.functions import TruncWeek
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.charts import Chart, LazyChart, Series, Stop
from audit.core.documents.document import (
    LONG,
    Cell,
    Document,
    Link,
    Rate,
    Remark,
    Section,
    only_the_last,
    shown,
)
from audit.core.intervals import Range
from audit.core.period import Period
from audit.models import DealerTotal, PayoutTest, Stint
from audit.rounds.public import round_link
from audit.shifts.public import shift_link
from audit.staff.dealer_list import about_ranges, rate, verdict, yardstick_for
from audit.staff.measures import MEASURES, Sums, sums_by
from tables.models import Staff, Table
from tables.wording import labels
from tables.wording.money import amount_of

# Each measure that counts incidents, and what a stint calls one.
_INCIDENTS = {
    "corrections": "correction",
    "mispays": "mispay",
    "reviews": "review",
    "not_accepted": "not-accepted",
}


class DealerPage:
    def __init__(self, dealer: Staff, period: Period, in_full: bool) -> None:
        self.dealer, self.period, self.in_full = dealer, period, in_full
        self.yardstick, self.own = yardstick_for(period), period.shifts & Q(dealer=dealer.pk)
        self.sums = self.yardstick.dealers.get(dealer.pk, Counter())

    def document(self) -> Document:
        titles = _("Corrections"), _("Mispays"), _("Sent for review"), _("Not accepted")
        return Document(
            self.dealer.name,
            self.period.subtitle,
            f"dealer-{self.dealer.pk}-{self.period.file_name}",
            [
                self._against_the_house(),
                _tests_section(self.dealer, self.period),
                self._by_week(),
                *map(self._incidents, _INCIDENTS, titles),
                self._variances(),
            ],
            [(_("Shifts"), self.sums["shifts"]), (_("Rounds"), self.sums["rounds"])],
            self._trend("pace"),
        )

    def _rounds_url(self, first: date, last: date) -> str:
        days = {"day": max(first, self.period.first), "last": min(last, self.period.last)}
        only = self.period.scope.tables or ()
        query = {"dealer": self.dealer.pk, **days} | ({"table": only[0]} if len(only) == 1 else {})
        return reverse("rounds", query=query)

    def _against_the_house(self) -> Section:
        others, rows = self.yardstick.others(self.dealer.pk), []
        for name, label in MEASURES.items():
            url = self._rounds_url(*self.period[:2]) if name == "pace" else f"#{name}"
            own, rest = (self.yardstick.range_of(name, each) for each in (self.sums, others))
            standing = verdict(self.yardstick.standing(self.dealer.pk, name))
            rows.append([Link(str(label), url), *_cells(own), *_cells(rest), standing])
        columns = _("Figure"), _("This dealer"), _("Range"), _("The others"), _("Their range")
        note = about_ranges(self.yardstick)
        return Section(_("Against the house"), (*columns, _("Verdict")), rows, note=note)

    @cached_property
    def _weeks(self) -> dict[date, Sums]:
        return dict(sorted(sums_by(TruncWeek("gaming_day"), self.own, self.yardstick.pace).items()))

    def _by_week(self) -> Section:
        counted = "corrections", "mispays", "variances", "reviews"
        rows: list[list[Cell]] = [
            [
                Link(shown(monday), self._rounds_url(monday, monday + timedelta(days=6))),
                sums["rounds"],
                *_cells(self.yardstick.range_of("pace", sums)),
                *(sums[name] for name in counted),
            ]
            for monday, sums in self._weeks.items()
        ]
        columns = [_("Week"), _("Rounds"), _("Adjusted pace"), _("Range")]
        columns += [_("Corrections"), _("Mispays"), _("Tray variances"), _("Sent for review")]
        chart = self._trend("corrections")
        note = _("For each week, under its Monday.")
        return Section(_("By week"), columns, rows, note=note, chart=chart)

    def _trend(self, name: str) -> LazyChart | None:
        """Return a measure's chart, if two weeks or more have a figure."""
        known = [sums for sums in self._weeks.values() if self.yardstick.range_of(name, sums)]
        return partial(self._chart, name) if len(known) > 1 else None

    def _chart(self, name: str) -> Chart:
        """Return a measure by the week, with its range, beside the others' for the whole period."""
        ranges = {week: self.yardstick.range_of(name, sums) for week, sums in self._weeks.items()}
        known = {week.toordinal(): own for week, own in ranges.items() if own}
        stops = [
            Stop(week.toordinal(), shown(week), self._rounds_url(week, week + timedelta(days=6)))
            for week, own in ranges.items()
            if own
        ]
        others = self.yardstick.range_of(name, self.yardstick.others(self.dealer.pk))
        # A thin week's range may have no upper end, so the band stops at the edge of the picture.
        top = 3 * max([own.value for own in (*known.values(), others) if own] + [10])
        series = [
            Series(self.dealer.name, "line", [(x, own.value) for x, own in known.items()]),
            Series(_("The others"), "reference", [(x, others.value) for x in known if others]),
            Series(_("Range"), "band", [(x, r.low, min(r.high, top)) for x, r in known.items()]),
        ]
        return Chart(str(MEASURES[name]), stops, series, is_money=False)

    @cached_property
    def _stints(self) -> list[Stint]:
        return list(Stint.objects.filter(self.own).exclude(incidents=[]).order_by("-opened"))

    def _incidents(self, name: str, title: str) -> Section:
        rows: list[list[Cell]] = [
            [stint.gaming_day, shift_link(stint.shift), round_link(round)]
            for stint in self._stints
            for kind, round in stint.incidents
            if kind == _INCIDENTS[name]
        ]
        return self._listed(title, (_("Gaming day"), _("Shift"), _("Round")), rows, name)

    def _variances(self) -> Section:
        counted = DealerTotal.objects.filter(self.own, tray_variance__isnull=False)
        rows: list[list[Cell]] = [
            [each.gaming_day, shift_link(each.shift), amount_of(each.tray_variance or 0)]
            for each in counted.exclude(tray_variance=0).order_by("-opened")
        ]
        columns = _("Gaming day"), _("Shift"), *labels.figures("tray_variance")
        return self._listed(_("Tray variances"), columns, rows, "variances")

    def _listed(
        self, title: str, columns: tuple[str, ...], rows: list[list[Cell]], anchor: str
    ) -> Section:
        listed = rows if self.in_full else rows[:LONG]
        cut = only_the_last(len(listed), len(rows))
        return Section(title, columns, listed, note=cut, anchor=anchor)


def _cells(own: Range | None) -> list[Cell]:
    """Return a figure and its range."""
    if own is None:
        return [Remark(_("too little data")), ""]
    return [rate(own.value), f"{shown(rate(own.low))} \u2013 {shown(rate(own.high)) or '∞'}"]


def _tests_section(dealer: Staff, period: Period) -> Section:
    """List a dealer's timed tests. A training table with no venue serves every venue."""
    start, end = period.moments
    shared = Q(table__in=Table.objects.filter(venue=None).values("code"))
    tests = PayoutTest.objects.filter(dealer=dealer.pk, began__gte=start, began__lt=end)
    if not period.scope.is_whole_house:
        tests = tests.filter(period.scope.by() | shared)
    columns = _("Time"), _("Rules"), _("Questions"), _("Accuracy"), _("Seconds for each")
    rows = [[t.began, t.rules, t.asked, *_result(t)] for t in tests.order_by("-began")[:LONG]]
    note = _("A dealer takes a timed test under More, on a training table's tablet.")
    return Section(_("Tests of payouts"), columns, rows, note=note)


def _result(test: PayoutTest) -> list[Cell]:
    if test.right is None or test.seconds is None:
        return [Remark(_("not finished")), ""]
    accuracy, speed = Decimal(100 * test.right) / test.asked, Decimal(test.seconds / test.asked)
    return [Rate(round(accuracy, 1), percent=True), Rate(round(speed, 1))]
