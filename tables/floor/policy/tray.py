"""Counts, buy-ins, slips, the drop, and amending any of them."""

from itertools import pairwise

from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor import ledger
from tables.floor.acts import Act, Origin
from tables.floor.ledger import BUY_INS, Ledger
from tables.floor.policy import needs
from tables.floor.state import TableState
from tables.trail.records import Data


def totalled(state: TableState, entry: Data) -> Data:
    """An entry with the total of its chips, if it has any."""
    if "chips" not in entry:
        return entry
    decimals, total = state.setup.decimals, 0
    for value, count in entry["chips"].items():
        if parse_amount(value, decimals) not in state.setup.chips.values:
            raise Refusal("no-such-chip", "The house has no chip of {value}.", value=value)
        total += parse_amount(value, decimals) * count
    if total >= 10 ** (12 + decimals):
        raise Refusal("too-many-chips", "No tray holds that many chips.")
    return entry | {"total": format_amount(total, decimals)}


def counted(state: TableState, entry: Data, origin: Origin) -> Data:
    """A count of the open shift's tray, with nothing on its way in or out."""
    needs.between_rounds(state)
    if waiting := Ledger.of(needs.open_shift(state)).waiting_slips:
        raise Refusal(
            "slip-waiting", "Slip {number} has to be confirmed or voided first.", number=waiting[0]
        )
    if "chips" in entry:
        second_person(origin)
    played = format_amount(state.hand_win + state.adjustments, state.setup.decimals)
    return totalled(state, entry) | {"played": played}


def second_person(origin: Origin) -> None:
    needs.approval(origin, Phrase("A second person has to confirm this with their PIN."))


def shift_of(state: TableState, shift: int | None) -> Ledger:
    found = Ledger.of(shift or needs.open_shift(state))
    if found.opened is None or found.opened.stream != state.table:
        raise Refusal("no-such-shift", "This table has had no shift {shift}.", shift=shift)
    return found


def count(state: TableState, act: Act, origin: Origin) -> list[Act]:
    return [Act("count", counted(state, act.entry, origin))]


def buy_in(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.ready(state, but="no-shoe")
    return [act]


def during_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.open_shift(state)
    return [act]


def slip(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.open_shift(state)
    if state.setup.data["training"]:
        raise Refusal("training", "A training table gets no chips from the cage.")
    if not any(act.entry["chips"].values()):
        raise Refusal("no-chips", "A slip needs some chips.")
    return [Act("slip", totalled(state, act.entry))]


def end_slip(state: TableState, act: Act, origin: Origin) -> list[Act]:
    number = act.entry["number"]
    made, status = shift_of(state, act.entry.get("shift")).slips.get(number, (None, None))
    if made is None:
        raise Refusal("no-such-slip", "This table has had no slip {number}.", number=number)
    if status == "void" or (status == "confirmed" and act.kind == "slip-confirmed"):
        raise Refusal("slip-ended", "Slip {number} has been dealt with.", number=number)
    if act.kind == "slip-void":
        second_person(origin)
    elif origin.staff == made.by:
        raise needs.own_act()
    return [act]


def drop(state: TableState, act: Act, origin: Origin) -> list[Act]:
    shifts = sorted(set(act.entry["shifts"]))
    for shift in shifts:
        found = shift_of(state, shift)
        if found.closed is None:
            raise Refusal("shift-open", "Shift {shift} is still open.", shift=shift)
        if found.cash is not None:
            raise Refusal(
                "drop-counted", "Shift {shift} has its drop. Amend it instead.", shift=shift
            )
    for earlier, later in pairwise(shifts):
        between = ledger.neighbour(state.table, earlier, later=True)
        if between and between.opened and between.opened.shift != later:
            raise Refusal("not-consecutive", "One drop box covers shifts that follow each other.")
    return [Act("drop", act.entry | {"shifts": shifts, "shift": shift}) for shift in shifts]


def amendment(state: TableState, act: Act, origin: Origin) -> list[Act]:
    entry, figure = totalled(state, act.entry), act.entry["figure"]
    found, shift = shift_of(state, entry["shift"]), entry["shift"]
    second_person(origin)
    move = found.moves.get(entry.get("event", 0))
    amendable = {
        "opener": True,
        "closer": found.closed is not None,
        "drop": found.cash is not None,
        "entry": move is not None and (move.kind in BUY_INS or move.kind == "repayment"),
    }
    if not amendable[figure] or ("paid_with" in entry and move and move.kind not in BUY_INS):
        raise Refusal("no-such-figure", "Shift {shift} has no such figure to amend.", shift=shift)
    was = {
        "opener": found.opener.total if found.opener else None,
        "closer": found.closer.total if found.closer else None,
        "drop": found.cash,
        "entry": move.amount if move else None,
    }[figure]
    entry = entry | {"was": None if was is None else format_amount(was, state.setup.decimals)}
    if figure == "drop":
        return [Act(act.kind, entry | {"shift": each}) for each in found.covers]
    return [*_handed_on(state, entry), Act(act.kind, entry)]


def _handed_on(state: TableState, entry: Data) -> list[Act]:
    """A closer that the next shift took as its opener is amended there too."""
    after = (
        ledger.neighbour(state.table, entry["shift"], later=True)
        if entry["figure"] == "closer"
        else None
    )
    if after is None or after.opened is None or not after.opened.entry.get("handed_on"):
        return []
    return [
        Act(
            "amendment",
            entry | {"figure": "opener", "shift": after.opened.shift, "left": entry["total"]},
        )
    ]
