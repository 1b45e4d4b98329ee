"""The month's report, and a venue's statement."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from audit.core.documents.charts import Chart, Look, Series, Stop
from audit.core.documents.document import Cell, Document, Link, Section, not_applicable
from audit.core.period import Period
from audit.models import Report
from audit.months import books, closing
from audit.months import bridges as month_bridges
from audit.months.bookings import Amounts, summed
from audit.months.calendar import Month
from audit.months.dues import wins_of
from audit.months.stored import Adjustment, Books, Host
from audit.months.tax import Tax
from audit.shifts.public import (
    VARIANCES,
    coverage_sections,
    headline,
    hold_cell,
    hold_of,
    shift_link,
    shifts_due,
)
from tables.models import House, TableScope
from tables.models.game import game_name
from tables.wording import labels
from tables.wording.messages import isolated
from tables.wording.money import amount_of, decimal_mark, money

_HEADLINES = ("drop", "win", "hold", "theoretical_win")
# A line's figures in their order. Each is "not counted" unless some of these shifts are in it.
_RESTS_ON = {
    "drop": "counted",
    "win": "counted",
    "theoretical_win": "shifts",
    "disputes": "shifts",
    "cage_disputes": "shifts",
    "net_variance": "counted",
    "tray_variance": "trays_counted",
    "drop_variance": "counted",
}
# Each of these is not applicable if all a line's shifts are counted under that name.
_LACKED_BY = {
    "theoretical_win": "undealt",
    "tray_variance": "undealt",
    "net_variance": "without_net",
}


class Shown:
    """A month, with the two that it is compared with, for the whole house or for one venue."""

    def __init__(self, month: Month, venue: int | None = None) -> None:
        self.month, self.months = month, (month, month.later(-1), month.later(-12))
        self.each = [books.of(each) for each in self.months]
        self.books, self.venue = self.each[0], venue
        self.host = next((host for host in self.books.hosts if host.id == venue), None)
        self.tables = None if venue is None else set(self.host.tables if self.host else ())

    def has(self, table: str) -> bool:
        return self.tables is None or table in self.tables

    def totals(self, tables: Iterable[str] | None) -> list[Amounts]:
        return [each.total(tables) for each in self.each]

    def by_game(self, kept: Books) -> dict[str, Amounts]:
        games = defaultdict(list)
        for each in kept.lines:
            if self.has(each.table):
                games[game_name(each.game)].append(each.amounts)
        return {game: summed(own) for game, own in games.items()}

    def by_day(self, kept: Books) -> dict[int, Amounts]:
        days = defaultdict(list)
        for each in kept.days:
            if self.has(each.table):
                days[each.day.day].append(each.amounts)
        return {day: summed(own) for day, own in days.items()}


def document(shown: Shown) -> Document:
    month, host, house = shown.month, shown.host, House.current()
    total = shown.books.total(shown.tables)
    status = pgettext("a month", "Closed") if closing.is_closed(month) else _("Provisional")
    if not closing.is_closed(month) and _is_being_reconciled(month):
        status += " · " + _("Some shifts are still being reconciled")
    own = _for_a_host(host, shown.books) if host else [] if shown.venue else _for_the_house(shown)
    compared = [
        _line(m.name, each.total(shown.tables))
        for m, each in zip(shown.months, shown.each, strict=True)
    ]
    last = (
        (_("The host's share"), amount_of(host.share))
        if host
        else (_("Gaming tax"), amount_of(shown.books.tax_due))
    )
    is_mixed, figures = 0 < total.get("undealt", 0) < total.get("shifts", 0), _line("", total)[2:6]
    scope = TableScope(None if shown.tables is None else tuple(shown.tables))
    bridges = list(month_bridges.bridges_in(Period(month.first, month.last, scope=scope)))
    return Document(
        _("Statement for {venue}").format(venue=host.name) if host else _("The month"),
        " · ".join([house.name, month.name, house.currency, status]),
        f"month-{month}" + f"-venue-{shown.venue}" * bool(shown.venue),
        [
            *_coverage(shown, total),
            *month_bridges.bridge_sections(bridges),
            Section(_("Compared"), _columns(_("Month")), compared, note=_how_it_is_booked()),
            *own,
            *_adjustments(shown),
            *_by_game(shown),
            _by_table(shown),
            _by_day(shown),
        ],
        [
            *zip((headline(name, is_mixed) for name in _HEADLINES), figures, strict=True),
            *[last] * bool(host or not shown.venue),
            *((_("Win as its shifts now stand"), amount_of(each.stands.win)) for each in bridges),
        ],
        partial(chart, shown),
    )


def _is_being_reconciled(month: Month) -> bool:
    return shifts_due().filter(gaming_day__range=(month.first, month.last)).exists()


def _how_it_is_booked() -> str:
    return _(
        "From closed shifts. All that shares a drop box is booked on the day of its last shift. "
        "The win is of the shifts that have been counted."
    )


def _columns(first: str) -> list[str]:
    figures = labels.figures(*_HEADLINES)
    disputes = _("Disputes paid from trays"), _("Disputes paid from the cage")
    return [first, _("Shifts counted"), *figures, *disputes, *labels.figures(*VARIANCES)]


def _applies(name: str, amounts: Amounts) -> bool:
    """Return whether a figure exists for any of a line's shifts, or else for its late changes."""
    if name not in _LACKED_BY or name in amounts:
        return True
    if "shifts" in amounts:
        return amounts["shifts"] > amounts.get(_LACKED_BY[name], 0)
    return "undealt_changes" not in amounts


def _line(label: Cell, amounts: Amounts, earlier: Sequence[Amounts] = ()) -> list[Cell]:
    """Return a line's cells. If it has nothing this month, the earlier ones tell its kind."""
    telling = amounts or summed(earlier)

    def figure(name: str) -> Cell:
        if not _applies(name, telling):
            return not_applicable()
        is_known = name in amounts or "shifts" not in amounts or _RESTS_ON[name] in amounts
        return amount_of(amounts.get(name, 0)) if is_known else None

    drop, win, *rest = map(figure, _RESTS_ON)
    hold = hold_cell(hold_of(amounts.get("win", 0), amounts.get("held")), win)
    counted = f"{amounts.get('counted', 0)} / {amounts.get('shifts', 0)}"
    return [label, counted, drop, win, hold, *rest]


def _beside(
    shown: Shown, title: str, first: str, lines: Iterable[tuple[Cell, Sequence[Amounts]]]
) -> Section:
    """Return a section from each line's amounts in the month, a month before and a year before."""

    def line(label: Cell, months: Sequence[Amounts]) -> list[Cell]:
        own, *earlier = months
        return [*_line(label, own, earlier), *(amount_of(each.get("win", 0)) for each in earlier)]

    rows = [line(*each) for each in lines]
    columns = [*_columns(first), _("Win a month before"), _("Win a year before")]
    total = line(_("Total"), shown.totals(shown.tables)) if rows else ()
    return Section(title, columns, rows, total)


def _coverage(shown: Shown, total: Amounts) -> list[Section]:
    tables = {code: own for code, own in shown.books.by_table.items() if shown.has(code)}
    dealt = [code for code, own in tables.items() if own.get("shifts", 0) > own.get("undealt", 0)]
    counted = [code for code, own in tables.items() if own.get("undealt")]
    return coverage_sections(dealt, counted, total.get("without_net", 0) - total.get("undealt", 0))


def _by_game(shown: Shown) -> list[Section]:
    """Return a line for each game, unless the only one is blackjack."""
    months = [shown.by_game(kept) for kept in shown.each]
    names = sorted({name for games in months for name in games})
    lines = [(name, [games.get(name, {}) for games in months]) for name in names]
    is_varied = set(names) - {game_name(None)}
    return [_beside(shown, _("By game"), _("Game"), lines)] if is_varied else []


def _by_table(shown: Shown) -> Section:
    codes = {code for kept in shown.each for code in kept.by_table if shown.has(code)}
    ordered = sorted(codes, key=lambda code: (len(code), code))
    lines = ((code, shown.totals([code])) for code in ordered)
    return _beside(shown, _("By table"), _("Table"), lines)


def _by_day(shown: Shown) -> Section:
    days = shown.by_day(shown.books)
    rows = [_line(shown.month.first.replace(day=day), days[day]) for day in sorted(days)]
    if late := [each.amounts for each in shown.books.adjustments if shown.has(each.table)]:
        rows.append(_line(_("From closed months"), summed(late)))
    total = _line(_("Total"), shown.books.total(shown.tables)) if rows else ()
    return Section(_("By gaming day"), _columns(_("Gaming day")), rows, total)


def _adjustments(shown: Shown) -> list[Section]:
    rows = [
        [each.day, each.table, shift_link(each.shift), each.version, *_changes(each)]
        for each in shown.books.adjustments
        if shown.has(each.table)
    ]
    figures = labels.figures("drop", "win", "net_variance")
    columns = _("Gaming day"), _("Table"), _("Shift"), _("Version"), *figures
    note = _("These shifts changed after their month had closed. Only the change is booked here.")
    return [Section(_("From closed months"), columns, rows, note=note)] if rows else []


def _changes(late: Adjustment) -> list[Cell]:
    drop, win, net = (amount_of(late.amounts.get(n, 0)) for n in ("drop", "win", "net_variance"))
    return [drop, win, net if late.has_net_variance else not_applicable()]


def _percent(text: str) -> str:
    return isolated(f"{text}%".replace(".", decimal_mark()))


def _tax_rows(tax: Tax) -> list[list[Cell]]:
    before = {
        _("Losses that are not set off"): tax.not_set_off * bool(tax.win + tax.not_set_off),
        _("Losses brought forward"): -tax.carried_in,
    }
    rows: list[list[Cell]] = [[str(labels.FIGURES["win"]), amount_of(tax.win), ""]]
    rows += [[name, amount_of(amount), ""] for name, amount in before.items() if amount]
    rows += [[_percent(s.percent), amount_of(s.amount), amount_of(s.tax)] for s in tax.slices]
    rows += [[_("Losses carried forward"), amount_of(tax.carried_out), ""]] * bool(tax.carried_out)
    return rows


def _tax(kept: Books) -> Section:
    title, columns = _("Gaming tax"), [_("Figure"), _("Amount"), _("Tax")]
    if not kept.tax.slices:
        note = _("No tax is set. A manager sets it under Tax and accounts.")
        return Section(title, (), [], note=note)
    total: list[Cell] = [_("Total"), "", amount_of(kept.tax_due)]
    if not (taxes := [(host.name, host.tax) for host in kept.hosts if host.tax]):
        return Section(title, columns, _tax_rows(kept.tax), total)
    taxes += [(House.current().name, kept.tax)] * bool(kept.tax.win or kept.tax.carried_in)
    rows = [[name, *row] for name, tax in taxes for row in _tax_rows(tax)]
    return Section(title, [capfirst(_("venue")), *columns], rows, [total[0], "", *total[1:]])


def _for_the_house(shown: Shown) -> list[Section]:
    hosts, month = shown.books.hosts, str(shown.month)
    if not hosts:
        return [_tax(shown.books)]
    lines: list[tuple[Cell, Sequence[Amounts]]] = [
        (
            Link(h.name, reverse("month", query={"month": month, "venue": h.id})),
            shown.totals(h.tables),
        )
        for h in hosts
    ]
    shares: list[Cell] = [amount_of(h.share) for h in hosts]
    every = {code for kept in shown.each for code in kept.by_table}
    if main_site := every.difference(*(h.tables for h in hosts)):
        lines.append((House.current().name, shown.totals(main_site)))
        shares.append("")
    section = _beside(shown, _("By venue"), capfirst(_("venue")), lines)
    rows = [[*row, share] for row, share in zip(section.rows, shares, strict=True)]
    total = [*section.total, amount_of(sum(h.share for h in hosts))]
    overpaid = _("{venue} has been overpaid by {amount}, which is carried forward.")
    note = " ".join(
        overpaid.format(venue=h.name, amount=money(h.carried_out)) for h in hosts if h.carried_out
    )
    columns = [*section.columns, _("The host's share")]
    return [_tax(shown.books), Section(section.title, columns, rows, total, note)]


def _for_a_host(host: Host, kept: Books) -> list[Section]:
    rows: list[list[Cell]] = [
        [capfirst(_("address")), host.address],
        [capfirst(_("licence number")), host.licence],
        [str(labels.FIGURES["win"]), amount_of(kept.total(host.tables).get("win", 0))],
        [capfirst(_("the host's share of the win")), _percent(host.percent)],
    ]
    steps = {
        capfirst(_("fixed rent a month")): host.rent,
        _("For late changes to closed months"): host.corrections,
        _("Overpaid, brought forward"): -host.carried_in,
        _("Overpaid, carried forward"): host.carried_out,
    }
    if host.minimum or any(steps.values()):
        wins = wins_of(kept.days)
        own = sum(wins[table] for table in host.tables)
        rows += [[_("This month's own win"), amount_of(own)]] * bool(host.corrections)
        rows += [[capfirst(_("least share a month")), amount_of(host.minimum)]] * bool(host.minimum)
        rows.append([_("Share of this month's win"), amount_of(host.share_of(own))])
        rows += [[name, amount_of(amount)] for name, amount in steps.items() if amount]
    rows.append([_("The host's share"), amount_of(host.share)])
    return [Section(_("The host's share"), (), rows)]


def chart(shown: Shown) -> Chart:
    """Return each month's running win. It starts from the late changes that the month booked."""
    first, url = shown.month.first, reverse("reports")
    venue = f"&venue={shown.venue}" if shown.venue else ""
    days = (first.replace(day=n) for n in range(1, shown.month.last.day + 1))
    stops = [Stop(day.day, str(day.day), f"{url}?first={day}{venue}") for day in days]
    looks: tuple[Look, ...] = "line", "reference", "faint"
    series = []
    for month, kept, look in zip(shown.months, shown.each, looks, strict=True):
        own = shown.by_day(kept)
        wins = (own.get(day, {}).get("win", 0) for day in range(1, max(own, default=0) + 1))
        late = sum(each.amounts.get("win", 0) for each in kept.adjustments if shown.has(each.table))
        series.append(Series(month.name, look, list(enumerate(accumulate(wins, initial=late)))))
    return Chart(_("The running win"), stops, series)


def shift_sections(report: Report, is_data: bool) -> list[Section]:
    """Return what a shift's report says if the shift has changed since its month closed."""
    return month_bridges.bridge_sections(month_bridges.bridges_of(report))
