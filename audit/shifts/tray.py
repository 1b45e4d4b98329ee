"""Table accounting: what the tray and the drop box should have held, and what they did."""

import sys
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from tables.floor.tray.ledger import BUY_INS, CASH_OUT, CASH_REPAYMENT, Count, Ledger
from tables.floor.tray.slips import SlipIssued
from tables.records.envelope import Data
from tables.wording import money

# These come from the rounds, so a counted table's shift does not have them.
FROM_ROUNDS = (
    "wagered",
    "hand_win",
    "theoretical_win",
    "expected_closer",
    "tray_variance",
    "net_variance",
)
_SUMMED = (
    "opener",
    "fills",
    "credits",
    "closer",
    "buy_ins",
    "hand_win",
    "adjustments",
    "tray_variance",
)


def as_text(amount: int | None) -> str | None:
    return None if amount is None else money.stored(amount)


def as_minor(amount: str | None) -> int | None:
    return None if amount is None else money.net_from_stored(amount)


def less(amount: int | None, other: int | None) -> int | None:
    return None if amount is None or other is None else amount - other


def hold_of(win: int | None, drop: int | None) -> Decimal | None:
    """Return the hold in percent, or None unless the drop is above 0."""
    if win is None or drop is None or drop <= 0:
        return None
    return (Decimal(100 * win) / drop).quantize(Decimal("0.1"), ROUND_HALF_UP)


def as_stated(figures: Data) -> Data:
    """Return a stored report's figures, less any hold that it gives for a drop under 0."""
    if shared := figures.get("shared_drop"):
        return figures | {"shared_drop": as_stated(shared)}
    drop = Decimal(figures.get("gross_drop") or figures.get("drop") or 0)
    return figures | {"hold": None} if drop < 0 else figures


class Checked(NamedTuple):
    seq: int
    time: str
    chips: dict[str, int]
    total: int
    expected: int | None
    estimated_win: int | None

    @property
    def variance(self) -> int | None:
        return less(self.total, self.expected)

    def as_data(self) -> Data:
        amounts = {"total": self.total, "expected": self.expected, "variance": self.variance}
        if self.estimated_win is not None:
            amounts["estimated_win"] = self.estimated_win
        return {"time": self.time, "chips": self.chips} | {
            k: as_text(v) for k, v in amounts.items()
        }


def counts(ledger: Ledger, played: dict[int, int]) -> list[Checked]:
    times = {record.seq: record.when for record in ledger.records}

    def checked(count: Count) -> Checked:
        expected = ledger.expected(count.seq, played.get(count.seq, 0))
        win = ledger.estimated_win(count) if ledger.game else None
        return Checked(count.seq, times[count.seq], count.chips, count.total, expected, win)

    return [checked(each) for each in (ledger.opener, *ledger.counts, ledger.closer) if each]


def slips(ledger: Ledger) -> list[Data]:
    return [
        {"status": status, "number": number, "type": slip.type, "total": slip.total}
        for number, (issued, status) in ledger.slips.items()
        for slip in [SlipIssued.of(issued)]
    ]


def closing_figures(ledger: Ledger, hand_win: int, adjustments: int) -> Data:
    """Return the figures that are known at the close. They replace any that the rounds gave."""
    opener, closer = (count.total if count else None for count in (ledger.opener, ledger.closer))
    # Dispute payments are among the adjustments, but the ledger has them as moves of its own.
    expected = ledger.expected(sys.maxsize, hand_win + adjustments + ledger.total("dispute"))
    amounts = {
        "opener": opener,
        "opener_variance": less(opener, ledger.left),
        "fills": ledger.total("fill", "repayment"),
        "repayments": ledger.total("repayment"),
        "cash_repayments": ledger.total(CASH_REPAYMENT),
        "credits": ledger.total("credit"),
        "buy_ins": ledger.total(*BUY_INS) - ledger.total(CASH_OUT),
        "gross_buy_ins": ledger.total(*BUY_INS),
        "cashed": ledger.total(CASH_OUT),
        "cash_float": ledger.cash_float,
        "terminal": ledger.terminal,
        "terminal_variance": less(ledger.terminal, ledger.total("cashless")),
        "adjustments": adjustments,
        "expected_closer": expected,
        "closer": closer,
        "tray_variance": less(closer, expected),
    }
    by_kind = {kind: as_text(ledger.total(kind)) for kind in BUY_INS}
    return {
        **{name: as_text(amount) for name, amount in amounts.items()},
        "buy_ins_by_kind": by_kind,
        "has_terminal": ledger.has_terminal,
        **(_without_rounds(ledger) if ledger.game else {}),
    }


def _without_rounds(ledger: Ledger) -> Data:
    """Return what a counted table's shift states in the place of its rounds' figures."""
    return {
        "game": ledger.game,
        "estimated_win": as_text(ledger.estimated_win(ledger.closer) if ledger.closer else None),
        "not_applicable": [*FROM_ROUNDS],
        **dict.fromkeys(FROM_ROUNDS),
        **{name: [] for name in ("by_kind", "by_dealer")},
    }


def with_drop(shifts: Sequence[Data], cash: int | None) -> Data:
    """Return the figures that wait for the count room, for all the shifts that share one box."""
    sums: dict[str, int | None] = {}
    for name in _SUMMED:
        amounts = [as_minor(shift[name]) for shift in shifts]
        sums[name] = None if None in amounts else sum(filter(None, amounts))
    known = {name: amount or 0 for name, amount in sums.items()}
    recorded_cash = sum(as_minor(shift["buy_ins_by_kind"]["cash"]) or 0 for shift in shifts)
    # A marker is in the drop already, so cash that repays it is not counted again.
    repaid = sum(as_minor(shift.get("cash_repayments")) or 0 for shift in shifts)
    cashed = sum(as_minor(shift.get("cashed")) or 0 for shift in shifts)
    taken = less(cash, repaid + (as_minor(shifts[0].get("cash_float")) or 0))
    drop = None if taken is None else taken + known["buy_ins"] + cashed - recorded_cash
    gross_drop = less(drop, -cashed)
    chips = less(sums["closer"], sums["opener"])
    win = (
        None if drop is None or chips is None else chips + known["credits"] + drop - known["fills"]
    )
    amounts_of_drop = {
        "cash": cash,
        "drop": drop,
        "gross_drop": gross_drop,
        "win": win,
        "drop_variance": less(drop, known["buy_ins"]),
        "net_variance": less(less(win, sums["hand_win"]), known["adjustments"]),
    }
    held = hold_of(win, gross_drop)
    return {k: as_text(v) for k, v in amounts_of_drop.items()} | {
        "hold": None if held is None else str(held)
    }
