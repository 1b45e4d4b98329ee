"""Opening and closing shifts, and gaps in their record."""

from tables import prepared
from tables.blackjack.money import format_amount
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor import ledger
from tables.floor.acts import Act, Origin
from tables.floor.policy import needs, tray
from tables.floor.state import TableState
from tables.trail.records import Data

_A_GAP = Phrase("A supervisor has to approve a gap in the record.")


def open_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    if state.shift is not None:
        raise Refusal("shift-open", "Shift {shift} is already open.", shift=state.shift)
    entry = tray.totalled(state, act.entry) | _new_shift(state)
    before = ledger.neighbour(state.table, entry["shift"], later=False)
    closer = before.closer if before else None
    if "chips" in entry:
        tray.second_person(origin)
    if closer:
        total = format_amount(closer.total, state.setup.decimals)
        entry["left"] = total
        if "chips" not in entry:
            entry |= {"chips": closer.chips, "total": total, "handed_on": True}
        elif entry["chips"] != closer.chips:
            entry["was"] = total
    return [Act("shift-open", entry)]


def _new_shift(state: TableState) -> Data:
    [(shift,)] = prepared.run("SELECT nextval('tables_shift_id')", [])
    return {"shift": shift, "dealer": state.dealer, "training": state.setup.data["training"]}


def close_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    closing = Act("shift-close", tray.counted(state, act.entry, origin))
    if state.strays:
        raise needs.held()
    return [_resumption(state), closing] if state.suspended else [closing]


def change_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    acts = close_shift(state, act, origin)
    closer = {name: value for name, value in acts[-1].entry.items() if name in ("chips", "total")}
    entry = closer | _new_shift(state) | {"handed_on": True, "follows": state.shift}
    return [*acts, Act("shift-open", entry | {"left": closer.get("total")})]


def suspend(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.open_shift(state)
    needs.between_rounds(state)
    if state.suspended:
        raise Refusal("no-recording", "Recording is already suspended.")
    needs.approval(origin, _A_GAP)
    return [act]


def resume(state: TableState, act: Act, origin: Origin) -> list[Act]:
    if not state.suspended:
        raise Refusal("recording", "Recording is not suspended.")
    needs.approval(origin, _A_GAP)
    return [Act("gap", act.entry | _resumption(state).entry)]


def _resumption(state: TableState) -> Act:
    """A gap with no end of its own: it ends at its event's time."""
    return Act("gap", {"began": state.suspended, "resumes": True})


def gap(state: TableState, act: Act, origin: Origin) -> list[Act]:
    tray.shift_of(state, act.entry.get("shift"))
    needs.approval(origin, _A_GAP)
    abandoned = state.open_round and state.open_round.id == act.entry.get("abandons")
    return [Act("ruling", {"play": "void"}), act] if abandoned else [act]
