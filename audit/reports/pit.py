"""The whole pit's result for a period."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import partial

from django.db.models import Sum
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.core.documents.document import (
    LONG,
    Cell,
    Document,
    Remark,
    Section,
    not_applicable,
    only_the_last,
)
from audit.core.period import Period
from audit.disputes.public import paid_from_the_cage
from audit.models import KindTotal, Result, Shift
from audit.months.public import bridge_sections, bridges_in, host_percentages
from audit.protection.public import luck_section, shares_in
from audit.reports import attention, charts, theoretical
from audit.reports.cells import COMPARED, difference, figure_in, hold_in, money_in, played_in
from audit.reports.totals import Sums, shared_boxes, sums, total, with_open_shifts
from audit.shifts.public import (
    VARIANCES,
    coverage_sections,
    hand_win_cell,
    headline,
    shift_link,
)
from tables.floor.tray.boxes import joined
from tables.models import House, Table, Venue
from tables.models.game import game_name
from tables.wording import labels
from tables.wording.money import amount_of, money


def _line(label: Cell, row: Sums) -> list[Cell]:
    variances = [money_in(row, name) for name in VARIANCES]
    counted = f"{(row.get('counted') or 0) + row.get('shared', 0)} / {row.get('shifts', 0)}"
    adjustments = amount_of(row.get("adjustments") or 0)
    played = [played_in(row, "rounds"), played_in(row, "hand_win"), adjustments]
    return [
        label,
        counted,
        money_in(row, "drop"),
        money_in(row, "win"),
        hold_in(row),
        *played,
        *variances,
    ]


def _headlines(tables: dict[str, Sums]) -> list[tuple[str, Cell]]:
    whole = total(tables.values())
    figures = {
        "win": money_in(whole, "win"),
        "drop": money_in(whole, "drop"),
        "hold": hold_in(whole),
        "hand_win": played_in(whole, "hand_win"),
        "net_variance": money_in(whole, "net_variance"),
    }
    is_mixed = 0 < whole.get("dealt", 0) < whole.get("shifts", 0)
    return [(headline(name, is_mixed), figure) for name, figure in figures.items()]


def document(period: Period, in_full: bool = False) -> Document:
    tables = with_open_shifts(period)
    whole = total(tables.values())
    dealt = [code for code, row in tables.items() if row["dealt"]]
    counted = [code for code, row in tables.items() if row["dealt"] < row["shifts"]]
    figures = labels.figures("drop", "win", "hold", "rounds", "hand_win", "adjustments", *VARIANCES)
    columns = [_("Table"), _("Shifts counted"), *figures]
    note = _(
        "Hand win is for all shifts, open ones too, and tray variance for all that are closed. "
        "The other figures wait for the drop."
    )
    if shared := whole.get("shared"):
        apart = _(
            "Shifts whose drop box reaches outside this report: {count}. Their drop and win are "
            "left out here, and each box is listed under Shifts."
        )
        note += " " + apart.format(count=shared)
    if cashed := whole.get("cashed"):
        net = _(
            "The drop is less {amount} paid for chips at the tables. Hold is of the gross drop."
        )
        note += " " + net.format(amount=money(cashed))
    paid = ""
    if from_cage := sum(net for _day, _table, net in paid_from_the_cage(period)):
        paid = _("The cage paid {amount} on disputes.").format(amount=money(from_cage))
        note += " " + paid
    rows = [_line(table, tables[table]) for table in _in_order(tables)]
    bridges, has_cards = list(bridges_in(period)), bool(dealt or not counted)
    as_closed = [
        (_("Win as the month was closed"), amount_of(each.closed.win))
        for each in bridges
        if period.is_month(each.month)
    ]
    named = partial(Document, _("Results"), period.subtitle, f"pit-{period.file_name}")
    if not tables:
        note = _("There were no shifts in {days}.").format(days=period.span)
        nothing = Section(_("By table"), columns, [], note=f"{note} {paid}".strip())
        first = *bridge_sections(bridges), attention.section(period, in_full)
        return named([*first, nothing, _to_date(period)], as_closed)
    return named(
        [
            *coverage_sections(dealt, counted, whole.get("without_net", 0)),
            *bridge_sections(bridges),
            attention.section(period, in_full),
            _beside_the_one_before(period, whole),
            *[luck_section(shares_in(period), period=period)] * has_cards,
            *([_by_day(period, columns, whole)] if period.days > 1 else []),
            *_by_venue(period, tables, columns),
            *([_by_game(period, columns, whole)] if counted else []),
            Section(_("By table"), columns, rows, _line(_("Total"), whole), note),
            *([_by_kind(period), theoretical.section(period)] if has_cards else []),
            *theoretical.of_side_bets(period),
            _to_date(period),
            _shifts(period, in_full),
        ],
        [*_headlines(tables), *as_closed],
        partial(charts.running_win, period, has_cards),
    )


def _beside_the_one_before(period: Period, whole: Sums) -> Section:
    earlier = period.moved(-1)
    before = total(with_open_shifts(earlier, "game").values())
    rows: list[list[Cell]] = [
        [
            str(labels.FIGURES[name]),
            *(figure_in(each, name) for each in (whole, before)),
            difference(name, whole, before),
        ]
        for name in (*COMPARED, "rounds")
    ]
    columns = _("Figure"), _("This period"), _("The one before"), _("Difference")
    note = _("The period before is {days}.") if before else _("There were no shifts in {days}.")
    title = _("Beside the period before")
    return Section(title, columns, rows if before else [], note=note.format(days=earlier.span))


def _by_day(period: Period, columns: list[str], whole: Sums) -> Section:
    rows = [_line(day, row) for day, row in sorted(with_open_shifts(period, "gaming_day").items())]
    note = _("A drop box that several days share counts on the last of them.")
    headings = [_("Gaming day"), *columns[1:]]
    return Section(_("By day"), headings, rows, _line(_("Total"), whole), note)


def _by_game(period: Period, columns: list[str], whole: Sums) -> Section:
    games = defaultdict(list)
    for game, row in with_open_shifts(period, "game").items():
        games[game_name(game)].append(row)
    rows = [_line(name, total(own)) for name, own in sorted(games.items())]
    return Section(_("By game"), [_("Game"), *columns[1:]], rows, _line(_("Total"), whole))


def _by_venue(period: Period, tables: dict[str, Sums], columns: list[str]) -> list[Section]:
    venues: dict[Venue | None, list[Sums]] = defaultdict(list)
    for table in Table.objects.filter(code__in=tables).select_related("venue").order_by("venue"):
        venues[table.venue].append(tables[table.code])
    if not any(venues):
        return []
    rows, percentages = [], host_percentages(filter(None, venues), period)
    for venue, own in venues.items():
        share = _share(total(own), percentages[venue.pk]) if venue else ""
        rows.append([*_line(str(venue or House.current()), total(own))[:7], share])
    headings = [capfirst(_("venue")), *columns[1:7], _("The host's share")]
    return [Section(_("By venue"), headings, rows)]


def _share(row: Sums, percentages: set[Decimal | None]) -> Cell:
    if row.get("win") is None:
        return money_in(row, "win")
    percent, *others = percentages
    if others or percent is None:
        return Remark(_("differs by month") if others else _("see the month"))
    return amount_of(Venue(share=percent).share_of(row["win"]))


def _in_order(tables: Iterable[str]) -> list[str]:
    return sorted(tables, key=lambda code: (len(code), code))


def _by_kind(period: Period) -> Section:
    stated = KindTotal.objects.filter(period.shifts).values_list("kind")
    kinds = {kind: own for kind, *own in stated.annotate(Sum("wagered"), Sum("hand_win"))}
    rows: list[list[Cell]] = [
        [str(name), *map(amount_of, kinds[kind])]
        for kind, name in labels.TOTALS.items()
        if kind in kinds
    ]
    whole = [amount_of(sum(column)) for column in zip(*kinds.values(), strict=True)]
    columns = _("Kind"), *labels.figures("wagered", "hand_win")
    summed: list[Cell] = [_("Total"), *whole] if rows else []
    return Section(_("By kind of bet"), columns, rows, summed, _("From closed shifts."))


def _to_date(period: Period) -> Section:
    day = period.last
    month = with_open_shifts(period._replace(first=day.replace(day=1)))
    year = sums(period._replace(first=date(day.year, 1, 1)))

    def win_and_hold(span: Sums) -> list[Cell]:
        return [money_in(span, "win"), hold_in(span)] if span else [Remark(_("no shifts"))] * 2

    def line(label: str, *spans: Sums) -> list[Cell]:
        return [label, *(cell for span in spans for cell in win_and_hold(span))]

    columns = _("Table"), _("Month's win"), _("Month's hold"), _("Year's win"), _("Year's hold")
    rows = [line(table, month.get(table, {}), year[table]) for table in _in_order(year)]
    summed = line(_("Total"), total(month.values()), total(year.values())) if rows else []
    return Section(_("To date"), columns, rows, summed)


def _shifts(period: Period, in_full: bool) -> Section:
    every = Shift.objects.filter(period.shifts).order_by("-opened")
    shifts = list(every if in_full else every[:LONG])
    results = Result.objects.in_bulk([shift.pk for shift in shifts])
    boxes = shared_boxes(results.values())
    last_shifts = {shift: box[-1] for shift, box in boxes.items()}
    bearing = Result.objects.in_bulk(last_shifts.values())
    rows: list[list[Cell]] = []
    for shift in shifts:
        result = results.get(shift.pk)
        figures = _of_the_drop(result)
        if result and result.has_drop and result.drop_shifts != 1:
            figures = [_("shared")] * 3
        elif shift.game:  # even before it has a result
            figures[-1] = not_applicable()
        if box := bearing.pop(last_shifts.get(shift.pk), None):
            name = joined(boxes[shift.pk])
            rows.append([shift.table, name, "", _("One drop box"), "", *_of_the_drop(box)])
        facts: list[Cell] = [shift_link(shift.pk), shift.opened, _status(shift, result)]
        rows.append([shift.table, *facts, hand_win_cell(shift), *figures])
    amounts = labels.figures("hand_win", "drop", "win", "net_variance")
    columns = _("Table"), _("Shift"), _("Opened"), _("Status"), *amounts
    cut = only_the_last(len(shifts), every.count())
    return Section(_("Shifts"), columns, rows, note=cut)


def _of_the_drop(result: Result | None) -> list[Cell]:
    own, lacking = (vars(result), result.not_applicable) if result else ({}, [])
    names = "drop", "win", "net_variance"
    return [not_applicable() if name in lacking else money_in(own, name) for name in names]


def _status(shift: Shift, result: Result | None) -> str:
    if result and result.covered >= (shift.last_fact or 0):
        return _("Final") if result.is_final else _("Provisional")
    return _("Being reconciled") if shift.closed else _("Still open")
