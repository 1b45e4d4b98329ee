"""The floor's own rules, around the game's: which events an act becomes, or why it may not."""

from collections.abc import Callable

from tables.blackjack.refusals import Refusal
from tables.floor.acts import Act, Origin
from tables.floor.policy import mistakes, needs, play, readers, shifts, tray
from tables.floor.state import TableState

_CHECKS: dict[str, Callable[[TableState, Act, Origin], list[Act]]] = {
    "shift-open": shifts.open_shift,
    "shift-close": shifts.close_shift,
    "suspend": shifts.suspend,
    "resume": shifts.resume,
    "gap": shifts.gap,
    "shift-change": shifts.change_shift,
    "count": tray.count,
    "buy-in": tray.buy_in,
    "repayment": tray.during_shift,
    "dispute-payment": tray.during_shift,
    "slip": tray.slip,
    "slip-confirmed": tray.end_slip,
    "slip-void": tray.end_slip,
    "drop": tray.drop,
    "amendment": tray.amendment,
    "shoe": play.shoe,
    "round": play.round,
    "card": readers.card,
    "action": play.action,
    "fate": readers.fate,
    "correction": mistakes.correction,
    "ruling": mistakes.ruling,
    "answer": mistakes.answer,
}


def admit(state: TableState, act: Act, origin: Origin) -> list[Act]:
    if origin.at and not origin.at.items() <= state.position.items():
        raise Refusal("stale", "The table has moved on since this was entered.")
    if origin.approver and origin.approver == (origin.staff or state.dealer):
        raise needs.own_act()
    check = _CHECKS.get(act.kind)
    return check(state, act, origin) if check else [act]
