"""A shift's report as people read it. Names are added here, since the figures hold only ids."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal

from django.urls import reverse
from django.utils.translation import gettext as _

from audit import capabilities
from audit.core.documents.document import Cell, Document, Link, Section, not_applicable, shown
from audit.core.people import People
from audit.disputes.public import Case, dispute_section
from audit.models import Report
from audit.rounds.public import round_link
from audit.shifts import exceptions
from audit.shifts.cells import hold_cell
from audit.shifts.events import Explained
from audit.shifts.reviews import review_section
from audit.shifts.side_bets import SideBetSums, side_bet_sections
from audit.shifts.signing import Standing
from audit.shifts.stored import DropFigures, Figures, Played, figures_of, rounds_of
from tables.floor.review.queue import Queue
from tables.floor.tray.boxes import joined
from tables.floor.tray.ledger import Ledger
from tables.models import House, Staff
from tables.models.game import BLACKJACK, game_name
from tables.records.envelope import Data
from tables.records.payloads import encoded
from tables.wording import labels
from tables.wording.labels import FIGURES, TOTALS, label, of_shifts
from tables.wording.money import text_money

_PLAYED = ("rounds", "hands", "wagered", "hand_win")


def amount(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def named(report: Report) -> Data:
    """Return the report as the API gives it, with the dealers' names."""
    figures = figures_of(report)
    names = _dealers(figures)
    by_dealer = [encoded(line) | {"name": names[line.dealer]} for line in figures.by_dealer]
    standing = Standing(report)
    own: Data = {"version": report.version, "digest": report.digest, "status": standing.status}
    own |= {"game": figures.game or BLACKJACK, "not_applicable": figures.lacking}
    counts = zip(figures.counts, _counters(figures), strict=True)
    own |= {"counts": [encoded(count) | counters for count, counters in counts]}
    return {**encoded(figures), **own, "unreviewed": standing.unreviewed, "by_dealer": by_dealer}


def _dealers(figures: Figures) -> dict[int | None, str]:
    staff = Staff.objects.in_bulk([line.dealer for line in figures.by_dealer])
    return {line.dealer: str(staff.get(line.dealer, "")) for line in figures.by_dealer}


def document(report: Report, is_data: bool = False, lists_rounds: bool = True) -> Document:
    figures, standing = figures_of(report), Standing(report)
    game = [game_name(figures.game)] if figures.game else []
    about = [House.current().name, *game, shown(report.gaming_day), figures.currency]
    names = _dealers(figures)
    disputes, later_disputes = _disputes(report, standing)
    items = list(Queue.of(report.shift).items.values())
    return Document(
        _("Table {table}, shift {shift}").format(table=report.table, shift=report.shift),
        " · ".join([*about, standing.words]),
        f"{report.table}-shift-{report.shift}-v{report.version}",
        [
            _result(figures),
            _tray(figures),
            *_against_theory(figures),
            *_from_other_capabilities(report, is_data),
            *([] if figures.game else _play(figures, names)),
            *_papers(figures),
            exceptions.exception_section([encoded(line) for line in figures.exceptions]),
            *([review_section(items)] if items else []),
            *_remarks(figures, standing),
            *disputes,
            _about(report, figures, standing),
            *later_disputes,
            *([_rounds(report, figures, names)] if lists_rounds and not figures.game else []),
        ],
        _headlines(figures),
    )


def _play(figures: Figures, names: dict[int | None, str]) -> list[Section]:
    """Return the sections that add the rounds up."""
    kinds = [(str(TOTALS[line.kind]), line) for line in figures.by_kind]
    dealers = [(names[line.dealer], line) for line in figures.by_dealer]
    hours = [(datetime.fromisoformat(line.hour), line) for line in figures.by_hour]
    return [
        _tallies(_("By kind of bet"), _("Kind"), kinds, figures),
        *side_bet_sections(map(SideBetSums.stated, figures.by_side_bet or ())),
        _tallies(_("By dealer"), _("Dealer"), dealers, figures),
        _tallies(_("By hour"), _("From"), hours, figures),
    ]


def _from_other_capabilities(report: Report, is_data: bool) -> Iterator[Section]:
    """Yield the sections that any capability's `documents.shift_sections` adds."""
    for module in capabilities.modules("documents"):
        if hasattr(module, "shift_sections"):
            yield from module.shift_sections(report, is_data)


def _lines(figures: DropFigures, *names: str) -> list[tuple[str, Cell]]:
    return [(str(FIGURES[name]), _cell(figures, name, getattr(figures, name))) for name in names]


def _cell(figures: DropFigures, name: str, stated: str | None) -> Cell:
    return not_applicable() if name in figures.not_applicable else amount(stated)


def _unless_zero(lines: list[tuple[str, Cell]]) -> list[tuple[str, Cell]]:
    return [(name, value) for name, value in lines if value]


def _parts(amounts: dict[str, str]) -> list[tuple[str, Cell]]:
    within = _("of which {part}")
    return _unless_zero(
        [(within.format(part=TOTALS[kind]), amount(amounts[kind])) for kind in sorted(amounts)]
    )


def _of_the_drop(dropped: DropFigures) -> list[tuple[str, Cell]]:
    hold = str(FIGURES["hold"]), hold_cell(amount(dropped.hold), dropped.win)
    return [*_lines(dropped, "net_variance", "win", "drop"), hold]


def _headlines(figures: Figures) -> list[tuple[str, Cell]]:
    lines = _of_the_drop(figures.dropped)
    if "net_variance" in figures.lacking:
        lines[:1] = _lines(figures.dropped, "drop_variance")
    if figures.shared_drop is None:
        return lines
    shifts = joined(figures.shared_drop.shifts)
    return [(of_shifts(name, shifts), value) for name, value in lines]


def _result(figures: Figures) -> Section:
    dropped, shared = figures.dropped, figures.shared_drop
    rows = [*_of_the_drop(dropped), *_lines(dropped, "cash", "drop_variance")]
    rows += _unless_zero(_lines(figures, "cash_float"))
    if figures.estimated_win and figures.win is None:
        rows += _lines(figures, "estimated_win")
    if dropped.gross_drop not in (None, dropped.drop):
        rows += _lines(dropped, "gross_drop")
    if figures.has_terminal:
        rows += _lines(figures, "terminal", "terminal_variance")
    together = _("These figures are for shifts {shifts} together, which share one drop.")
    note = together.format(shifts=", ".join(map(str, shared.shifts))) if shared else ""
    if dropped.not_applicable:
        why = _("No cards are entered at a counted table, so nothing says what it should have won.")
        note = f"{note} {why}".strip()
    return Section(_("Result"), (_("Figure"), _("Amount")), rows, note=note)


def _against_theory(figures: Figures) -> list[Section]:
    """Return the section on the theoretical win, if the report has one."""
    if figures.theoretical_win is None or figures.hand_win is None:
        return []
    difference = Decimal(figures.hand_win) - Decimal(figures.theoretical_win)
    rows = [*_lines(figures, "theoretical_win"), (_("Hand win above that"), difference)]
    note = _("It is for best play from a full shoe, with side bets and without tips.")
    return [Section(str(FIGURES["theoretical_win"]), (_("Figure"), _("Amount")), rows, note=note)]


def _tray(figures: Figures) -> Section:
    is_cashing = bool(amount(figures.cashed))
    rows = [
        *_lines(figures, "opener"),
        *_unless_zero(_lines(figures, "opener_variance")),
        *_lines(figures, "fills"),
        *_unless_zero(_lines(figures, "repayments")),
        *_lines(figures, "credits", "gross_buy_ins" if is_cashing else "buy_ins"),
        *_parts(figures.buy_ins_by_kind),
        *_lines(figures, "cashed", "buy_ins") * is_cashing,
        *_unless_zero(_lines(figures, "cash_repayments")),
        *_lines(figures, "hand_win", "adjustments"),
        *_parts(figures.adjustments_by_kind),
        *_lines(figures, "expected_closer", "closer", "tray_variance"),
    ]
    gap = _("The record has a gap, so the variances include unrecorded play.")
    return Section(
        _("The tray"), (_("Figure"), _("Amount")), rows, note=gap if figures.gaps else ""
    )


def _tally(line: Played | Figures) -> list[Cell]:
    return [line.rounds, line.hands, amount(line.wagered), amount(line.hand_win)]


def _tallies(
    title: str, first: str, lines: Sequence[tuple[Cell, Played]], total: Figures
) -> Section:
    rows = [[name, *_tally(line)] for name, line in lines]
    columns = first, *labels.figures(*_PLAYED)
    return Section(title, columns, rows, [_("Total"), *_tally(total)] if rows else [])


def _counters(figures: Figures) -> list[dict[str, str]]:
    """Return who made each count and who witnessed it. The trail has that, and the report not."""
    ledger = Ledger.of(figures.shift)
    opener = None if ledger.handed_on else ledger.opener  # nobody counted one that was handed on
    seqs = {count.seq for count in (opener, *ledger.counts, ledger.closer) if count}
    records = [record for record in ledger.records if record.seq in seqs]
    people, at = People(records), {record.when: record for record in records}
    return [
        {"by": people.name(own and own.by), "witness": people.name(own and own.approver)}
        for own in (at.get(count.time) for count in figures.counts)
    ]


def _papers(figures: Figures) -> list[Section]:
    checked = {"expected": _("Expected"), "variance": _("Variance")}
    if figures.game:
        checked = {"estimated_win": str(FIGURES["estimated_win"])}
    counts: list[list[Cell]] = [
        [
            datetime.fromisoformat(count.time),
            "; ".join(
                f"{count.chips[value]} × {text_money(value)}"
                for value in sorted(count.chips, key=Decimal, reverse=True)
            ),
            *(amount(getattr(count, name)) for name in ("total", *checked)),
            *counters.values(),
        ]
        for count, counters in zip(figures.counts, _counters(figures), strict=True)
    ]
    slips: list[list[Cell]] = [
        [
            Link(str(slip.number), reverse("slip", args=[slip.number])),
            label(slip.type),
            label(slip.status),
            amount(slip.total),
        ]
        for slip in figures.slips
    ]
    columns = _("Time"), _("Chips"), _("Counted"), *checked.values()
    return [
        Section(_("Counts"), (*columns, _("By"), _("Witness")), counts),
        Section(_("Slips"), (_("Number"), _("Kind"), _("Status"), _("Amount")), slips),
    ]


def _remarks(figures: Figures, standing: Standing) -> list[Section]:
    people = People(standing.explanations)
    explanations: list[list[Cell]] = [
        [record.moment, people.name(record.by), people.text(explained.note), str(explained.version)]
        for record in standing.explanations
        for explained in [Explained.of(record)]
    ]
    mismatches = [[round_link(each.round), each.cause] for each in figures.mismatches]
    sections = [
        Section(_("Mismatches"), (_("Round"), _("Cause")), mismatches),
        Section(_("Explanations"), (_("Time"), _("By"), _("Text"), _("Version")), explanations),
    ]
    return [section for section in sections if section.rows]


def _disputes(report: Report, standing: Standing) -> tuple[list[Section], list[Section]]:
    """Return the disputes as they stood at the sign-off, and those that have changed since."""
    cases = Case.on_rounds([line.id for line in rounds_of(report)])
    then = [Case(had) for case in cases if (had := list(filter(standing.had, case.records)))]
    since = [case for case in cases if not standing.had(case.records[-1])]
    note = _("This is a note of what came later. It is no part of the report that was signed.")
    return (
        [dispute_section(_("Disputes"), then)] if then else [],
        [dispute_section(_("Disputes since the sign-off"), since, note)] if since else [],
    )


def _about(report: Report, figures: Figures, standing: Standing) -> Section:
    events, signed = figures.events, standing.signed
    covered = ", ".join([f"{events.first}-{events.last}", *map(str, events.later)])
    rows: list[list[Cell]] = [
        [_("Gaming day"), date.fromisoformat(figures.gaming_day)],
        [_("Opened"), datetime.fromisoformat(figures.opened)],
        [_("Closed"), datetime.fromisoformat(figures.closed)],
        [str(FIGURES["rounds"]), not_applicable() if figures.game else figures.rounds],
        [_("Mismatches"), len(figures.mismatches)],
        [str(FIGURES["unreviewed"]), standing.unreviewed],
        [_("Status"), standing.words],
        [_("Signed off by"), People([signed]).name(signed.by) if signed else "-"],
        [_("Version"), report.version],
        [_("Replaces version"), report.version - 1 or "-"],
        [_("Events covered"), covered],
        [_("Digest"), report.digest],
    ]
    return Section(_("This report"), (), rows, technical=2)


def _rounds(report: Report, figures: Figures, names: dict[int | None, str]) -> Section:
    rows: list[list[Cell]] = [
        [
            round_link(line.id),
            datetime.fromisoformat(line.time),
            names.get(line.dealer, ""),
            label(line.status or ""),
            *_tally(line)[1:],
        ]
        for line in rounds_of(report)
    ]
    columns = _("Round"), _("Began"), _("Dealer"), _("Status"), *labels.figures(*_PLAYED[1:])
    total = [_("Total"), "", "", "", *_tally(figures)[1:]] if rows else []
    return Section(_("Every round"), columns, rows, total)
