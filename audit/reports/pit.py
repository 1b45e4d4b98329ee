"""The whole pit's result for a period."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import partial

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
from audit.disputes.events import CAGE, PAYMENT_KINDS, DisputePaid
from audit.disputes.public import DISPUTE_PREFIX
from audit.models import Dispute, Result, Shift
from audit.months.public import bridge_sections, bridges_in, host_percentages
from audit.protection.public import luck_section, shares_in
from audit.reports import attention, charts, theoretical
from audit.reports.totals import Sums, lines, shared_boxes, sums, total, with_open_shifts
from audit.shifts.public import (
    FROM_ROUNDS,
    VARIANCES,
    coverage_sections,
    hand_win_cell,
    headline,
    hold_cell,
    hold_of,
    shift_link,
)
from tables.floor.tray.boxes import joined
from tables.models import HOUSE_STREAM, Event, House, Table, Venue
from tables.models.game import game_name
from tables.records.envelope import decode
from tables.wording import labels
from tables.wording.money import amount_of, money


def _applies(row: Sums, name: str) -> bool:
    """Return whether a figure exists for any of a row's shifts."""
    if name not in (*FROM_ROUNDS, "rounds") or "dealt" not in row:
        return True
    return bool(row["dealt"] > (row.get("without_net", 0) if name == "net_variance" else 0))


def _played(row: Sums, name: str) -> Cell:
    if not _applies(row, name):
        return not_applicable()
    played: int = row.get(f"sum_{name}", 0)
    return played if name == "rounds" else amount_of(played)


def _money(row: Sums, name: str) -> Cell:
    if not _applies(row, name):
        return not_applicable()
    if row.get(name) is not None:
        return amount_of(row[name])
    return Remark(_("shared")) if row.get("shared") and name != "tray_variance" else None


def _hold(row: Sums) -> Cell:
    if row.get("win") is None:
        return _money(row, "win")
    return hold_cell(hold_of(row.get("win"), row.get("held")), row.get("win"))


def _line(label: str, row: Sums) -> list[Cell]:
    variances = [_money(row, name) for name in VARIANCES]
    counted = f"{(row.get('counted') or 0) + row.get('shared', 0)} / {row.get('shifts', 0)}"
    adjustments = amount_of(row.get("adjustments") or 0)
    played = [_played(row, "rounds"), _played(row, "hand_win"), adjustments]
    return [
        label,
        counted,
        _money(row, "drop"),
        _money(row, "win"),
        _hold(row),
        *played,
        *variances,
    ]


def headlines(tables: dict[str, Sums]) -> list[tuple[str, Cell]]:
    whole = total(tables.values())
    figures = {
        "win": _money(whole, "win"),
        "drop": _money(whole, "drop"),
        "hold": _hold(whole),
        "hand_win": _played(whole, "hand_win"),
        "net_variance": _money(whole, "net_variance"),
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
    if from_cage := _paid_from_the_cage(period):
        note += " " + _("The cage paid {amount} on disputes.").format(amount=money(from_cage))
    rows = [_line(table, tables[table]) for table in _in_order(tables)]
    bridges, has_cards = list(bridges_in(period)), bool(dealt or not counted)
    as_closed = [
        (_("Win as the month was closed"), amount_of(each.closed.win))
        for each in bridges
        if period.is_month(each.month)
    ]
    return Document(
        _("Results"),
        period.subtitle,
        f"pit-{period.file_name}",
        [
            *coverage_sections(dealt, counted, whole.get("without_net", 0)),
            *bridge_sections(bridges),
            attention.section(period),
            *[luck_section(shares_in(period), period=period)] * has_cards,
            *_by_venue(period, tables, columns),
            *([_by_game(period, columns, whole)] if counted else []),
            Section(_("By table"), columns, rows, _line(_("Total"), whole), note),
            *([_by_kind(period), theoretical.section(period)] if has_cards else []),
            _to_date(period),
            _shifts(period, in_full),
        ],
        [*headlines(tables), *as_closed],
        partial(charts.running_win, period, has_cards),
    )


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
        return _money(row, "win")
    percent, *others = percentages
    if others or percent is None:
        return Remark(_("differs by month") if others else _("see the month"))
    return amount_of(Venue(share=percent).share_of(row["win"]))


def _in_order(tables: Iterable[str]) -> list[str]:
    return sorted(tables, key=lambda code: (len(code), code))


def _by_kind(period: Period) -> Section:
    kinds = defaultdict(list)
    for line in lines(period, "by_kind"):
        kinds[line["kind"]].append({name: Decimal(line[name]) for name in ("wagered", "hand_win")})
    rows = [
        [str(name), *total(kinds[kind]).values()]
        for kind, name in labels.TOTALS.items()
        if kind in kinds
    ]
    whole = total(line for own in kinds.values() for line in own)
    columns = _("Kind"), *labels.figures("wagered", "hand_win")
    summed = [_("Total"), *whole.values()] if rows else []
    return Section(_("By kind of bet"), columns, rows, summed, _("From closed shifts."))


def _to_date(period: Period) -> Section:
    day = period.last
    month, year = (
        sums(period._replace(first=first)) for first in (day.replace(day=1), date(day.year, 1, 1))
    )

    def line(label: str, *spans: Sums) -> list[Cell]:
        return [label, *(cell for span in spans for cell in (_money(span, "win"), _hold(span)))]

    columns = _("Table"), _("Month's win"), _("Month's hold"), _("Year's win"), _("Year's hold")
    rows = [line(table, month.get(table, {}), year[table]) for table in _in_order(year)]
    return Section(
        _("To date"), columns, rows, line(_("Total"), total(month.values()), total(year.values()))
    )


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
    return [not_applicable() if name in lacking else _money(own, name) for name in names]


def _status(shift: Shift, result: Result | None) -> str:
    if result:
        return _("Final") if result.is_final else _("Provisional")
    return _("Being reconciled") if shift.closed else _("Still open")


def _paid_from_the_cage(period: Period) -> int:
    start, end = period.moments
    events = Event.objects.filter(
        stream=HOUSE_STREAM, kind__in=PAYMENT_KINDS, time__gte=start, time__lt=end
    )
    if not period.scope.is_whole_house:
        own = Dispute.objects.filter(period.scope.by_round()).values_list("id", flat=True)
        events = events.filter(subject__in=[f"{DISPUTE_PREFIX}{id}" for id in own])
    payments = [DisputePaid.of(decode(bytes(event.body))) for event in events]
    return sum(paid.net for paid in payments if paid.source == CAGE)
