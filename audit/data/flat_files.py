"""One row for each shift, round or wager. The columns' names are part of the public surface."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from django.db.models import Max, Min, Q, QuerySet

from audit.core.documents.document import Cell
from audit.core.documents.flat import csv_of
from audit.core.period import Period
from audit.models import ClosedMonth, Report, Result, Round, Shift
from audit.months.public import Takings, late_changes
from audit.shifts.public import FROM_ROUNDS, Figures, Tally, figures_of
from tables.blackjack.settlement import Payout
from tables.floor.play.rounds import RoundBegun
from tables.models import House, Table
from tables.models.game import BLACKJACK
from tables.records.envelope import Record, decode
from tables.records.rounds import STEP_KINDS, StoredPayout
from tables.trail import reader
from tables.wording.money import amount_of

Rows = Iterator[list[Cell]]
_WHERE = ("table", "venue", "shift", "gaming_day", "currency")
_OF_A_REPORT = (
    *("theoretical_win", "opener", "fills", "credits", "buy_ins", "cashed"),
    *("adjustments", "closer", "tray_variance"),
)
_OF_A_DROP = ("drop", "win", "drop_variance", "net_variance")
_OF_A_MONTH = (
    "closed_month",
    "drop_as_closed",
    "win_as_closed",
    "late_drop",
    "late_win",
    "booked_in",
)
_SHIFT_COLUMNS = (
    *_WHERE,
    *("opened", "closed", "status", "rounds", "hand_win", "hands", "wagered"),
    *_OF_A_REPORT,
    "drop_shift",
    *_OF_A_DROP,
    *_OF_A_MONTH,
    *("game", "not_applicable"),  # which names the columns that are empty because they do not exist
)


@dataclass
class _Played:
    """A round as its events recorded it. Nothing is replayed."""

    first: Record
    status: str | None = None  # None is open
    lines: list[Payout] = field(default_factory=list)

    @property
    def by_the_rules(self) -> list[Payout]:
        return [line for line in self.lines if line.by_the_rules]


def _rounds_of(shift: Shift) -> Iterator[_Played]:
    """Yield the finished rounds. Two are held at a time, since the last may yet be corrected."""
    own = Round.objects.filter(shift=shift.pk)
    first, last = own.aggregate(Min("first_seq"), Max("last_seq")).values()
    held, decimals = dict[str | None, _Played](), House.current().decimals
    for row in reader.rows(shift.table, first, last) if first else ():
        if row.kind == RoundBegun.kind:
            held[row.subject] = _Played(decode(row.body))
            if len(held) > 2 and (done := held.pop(next(iter(held)))).status:
                yield done
        elif row.kind in STEP_KINDS and (round := held.get(row.subject)):
            record = decode(row.body)
            gone = [line.paid(decimals) for line in StoredPayout.listed(record.taken_back)]
            round.status, round.lines = record.status, [x for x in round.lines if x not in gone]
            round.lines += (line.paid(decimals) for line in StoredPayout.listed(record.paid))
    yield from (round for round in held.values() if round.status)


def _shifts(shift: Shift, where: list[Cell]) -> Rows:
    result = Result.objects.filter(pk=shift.pk).first()
    figures = (
        figures_of(Report.objects.defer("rounds").get(pk=result.report_id)) if result else None
    )
    status = "final" if result and result.is_final else "closed" if shift.closed else "open"
    stated = [getattr(figures, name, None) for name in _OF_A_REPORT]
    counted = [getattr(result, name, None) for name in _OF_A_DROP]
    shared = figures and figures.shared_drop
    lacking = [*(figures.lacking if figures else FROM_ROUNDS if shift.game else ())]
    lacking += ["rounds", "hands"] if shift.game else []
    yield [
        *where,
        *(shift.opened, shift.closed, status, *_play(shift, figures)),
        *(Decimal(each) if isinstance(each, str) else each for each in stated),
        shared.shifts[-1] if shared else shift.pk if shift.has_drop else None,
        *(None if each is None else amount_of(each) for each in counted),
        *_in_the_books(shift, result),
        shift.game or BLACKJACK,
        " ".join(name for name in lacking if name in _SHIFT_COLUMNS),
    ]


def _play(shift: Shift, figures: Figures | None) -> list[Cell]:
    """Return a shift's rounds, hand win, hands and stakes. With no report, its rounds give them."""
    if shift.game:
        return [None] * 4
    if figures and figures.hand_win and figures.wagered:
        return [figures.rounds, Decimal(figures.hand_win), figures.hands, Decimal(figures.wagered)]
    tally, settled = Tally(), 0
    for round in _rounds_of(shift):
        tally.add(round.by_the_rules)
        settled += round.status == "settled"
    return [settled, amount_of(tally.hand_win), tally.hands, amount_of(tally.wagered)]


def _in_the_books(shift: Shift, result: Result | None) -> list[Cell]:
    """Return what a shift's month was closed with for it, and what later months have booked."""
    month = ClosedMonth.objects.filter(month=shift.gaming_day.replace(day=1))
    last_report = month.values_list("last_report", flat=True).first()
    if result is None or last_report is None:
        return [None] * len(_OF_A_MONTH)
    changes = list(late_changes(Q(pk=shift.pk))) if result.report_id > last_report else []
    late = Takings.summed(each.by for each in changes)
    as_closed = Takings(result.drop or 0, result.win or 0).less(late)
    months = " ".join(f"{each.booked_in:%Y-%m}" for each in changes)
    return [f"{shift.gaming_day:%Y-%m}", *as_closed.cells, *late.cells, months or None]


def _rounds(shift: Shift, where: list[Cell]) -> Rows:
    for round in _rounds_of(shift):
        first, tally = round.first, Tally()
        tally.add(round.by_the_rules)
        adjustments = -sum(line.net for line in round.lines if not line.by_the_rules)
        amounts = map(amount_of, (tally.wagered, tally.hand_win, adjustments))
        yield [first.subject, *where, first.moment, first.by, round.status, tally.hands, *amounts]


def _wagers(shift: Shift, where: list[Cell]) -> Rows:
    for round in _rounds_of(shift):
        start: list[Cell] = [round.first.subject, *where, round.first.moment]
        for line in round.lines:
            split = (line.stake, -line.net, 0) if line.by_the_rules else (0, 0, -line.net)
            what = line.seat, line.spot, line.hand, line.kind, line.outcome, line.reason
            yield [*start, *what, *map(amount_of, (line.stake, line.net, *split))]


_MONEY = ("wagered", "hand_win", "adjustments")
FILES: dict[str, tuple[tuple[str, ...], Callable[[Shift, list[Cell]], Rows]]] = {
    "shifts": (_SHIFT_COLUMNS, _shifts),
    "rounds": (("round", *_WHERE, "began", "dealer", "status", "hands", *_MONEY), _rounds),
    "wagers": (
        (
            "round",
            *_WHERE,
            "began",
            "seat",
            "spot",
            "hand",
            "kind",
            "outcome",
            "reason",
            "stake",
            "net",
            *_MONEY,
        ),
        _wagers,
    ),
}


def shifts_in(period: Period) -> QuerySet[Shift]:
    return Shift.objects.filter(period.shifts).order_by("id")


def pieces(name: str, shifts: Iterable[Shift]) -> Iterator[bytes]:
    (columns, rows_of), currency = FILES[name], House.current().currency
    venues = dict(Table.objects.values_list("code", "venue__name"))

    def rows() -> Rows:
        for each in shifts:
            yield from rows_of(
                each, [each.table, venues[each.table], each.pk, each.gaming_day, currency]
            )

    return csv_of(columns, rows())


def in_turn(shifts: QuerySet[Shift]) -> Iterator[Shift]:
    """Yield the shifts 200 at a time, so that no cursor stays open in the database."""
    last = 0
    while some := list(shifts.filter(pk__gt=last)[:200]):
        yield from some
        last = some[-1].pk
