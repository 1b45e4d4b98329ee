"""One row for each shift, round or wager. The columns' names are part of the public surface."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from django.db.models import Q, QuerySet

from audit.core import indexing
from audit.core.documents.as_csv import cell_of
from audit.core.documents.document import Cell
from audit.core.documents.flat import pieces_of, plain
from audit.core.period import Period
from audit.models import ClosedMonth, Report, Result, Shift
from audit.months.public import Takings, late_changes
from audit.rounds.public import finished_in
from audit.shifts.public import FROM_ROUNDS, Figures, Tally, figures_of, update_results
from tables.blackjack.money import format_amount
from tables.blackjack.settlement import Payout
from tables.models import House, Table
from tables.models.game import BLACKJACK
from tables.wording.money import amount_of

Rows = Iterator[list[object]]  # of plain cells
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


def _shifts(shift: Shift, where: list[object]) -> Rows:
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
    cells: list[Cell] = [
        *(shift.opened, shift.closed, status, *_play(shift, figures)),
        *(Decimal(each) if isinstance(each, str) else each for each in stated),
        shared.shifts[-1] if shared else shift.pk if shift.has_drop else None,
        *(None if each is None else amount_of(each) for each in counted),
        *_in_the_books(shift, result),
        shift.game or BLACKJACK,
        " ".join(name for name in lacking if name in _SHIFT_COLUMNS),
    ]
    yield where + plain(cells)


def _play(shift: Shift, figures: Figures | None) -> list[Cell]:
    """Return a shift's rounds, hand win, hands and stakes. With no report, its rounds give them."""
    if shift.game:
        return [None] * 4
    if figures and figures.hand_win and figures.wagered:
        return [figures.rounds, Decimal(figures.hand_win), figures.hands, Decimal(figures.wagered)]
    tally, settled = Tally(), 0
    for round in finished_in(shift.pk):
        tally.add(round.payouts)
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


def _rounds(shift: Shift, where: list[object]) -> Rows:
    decimals = House.current().decimals
    for id, began, dealer, status, payouts in finished_in(shift.pk):
        tally = Tally()
        tally.add(payouts)
        adjustments = -sum([line.net for line in payouts]) - tally.hand_win
        amounts = [format_amount(n, decimals) for n in (tally.wagered, tally.hand_win, adjustments)]
        yield [id, *where, cell_of(began), dealer, status, tally.hands, *amounts]


def _wagers(shift: Shift, where: list[object]) -> Rows:
    decimals = House.current().decimals
    for round in finished_in(shift.pk):
        start = [round.id, *where, cell_of(round.began)]
        for line in round.payouts:
            yield start + _wager(line, decimals)


@lru_cache(4096)
def _wager(line: Payout, decimals: int) -> list[object]:
    split = (line.stake, -line.net, 0) if line.by_the_rules else (0, 0, -line.net)
    what = line.seat, line.spot, line.hand, line.kind, line.outcome, line.reason
    amounts = [format_amount(n, decimals) for n in (line.stake, line.net, *split, line.free)]
    return [*plain(what), *amounts, cell_of(line.line)]


_MONEY = ("wagered", "hand_win", "adjustments")
FILES: dict[str, tuple[tuple[str, ...], Callable[[Shift, list[object]], Rows]]] = {
    "shifts": (_SHIFT_COLUMNS, _shifts),
    "rounds": (("round", *_WHERE, "began", "dealer", "status", "hands", *_MONEY), _rounds),
    "wagers": (
        (
            *("round", *_WHERE, "began", "seat", "spot", "hand", "kind", "outcome", "reason"),
            *("stake", "net", *_MONEY, "free", "line"),
        ),
        _wagers,
    ),
}


def shifts_in(period: Period) -> QuerySet[Shift]:
    """Return a period's shifts, once their rows and results have every event so far."""
    indexing.catch_up()
    update_results(period.shifts)
    return Shift.objects.filter(period.shifts).order_by("id")


def pieces(name: str, shifts: Iterable[Shift]) -> Iterator[bytes]:
    (columns, rows_of), currency = FILES[name], House.current().currency
    venues = dict(Table.objects.values_list("code", "venue__name"))

    def rows(shift: Shift) -> Rows:
        where = shift.table, venues[shift.table], shift.pk, shift.gaming_day.isoformat(), currency
        return rows_of(shift, plain(where))

    return pieces_of(chain([columns], chain.from_iterable(map(rows, shifts))))


def in_turn(shifts: QuerySet[Shift]) -> Iterator[Shift]:
    """Yield the shifts 200 at a time, so that no cursor stays open in the database."""
    last = 0
    while some := list(shifts.filter(pk__gt=last)[:200]):
        yield from some
        last = some[-1].pk
