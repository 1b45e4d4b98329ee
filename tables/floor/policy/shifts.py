"""Opening and closing shifts, and gaps in their record."""

from tables import prepared
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor.acts import Act, Origin
from tables.floor.policy import needs
from tables.floor.state import TableState
from tables.models import Event

_A_GAP = Phrase("A supervisor has to approve a gap in the record.")


def open_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    if state.shift is not None:
        raise Refusal("shift-open", "Shift {shift} is already open.", shift=state.shift)
    [(shift,)] = prepared.run("SELECT nextval('tables_shift_id')", [])
    return [Act(act.kind, act.entry | {"shift": shift})]


def close_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.open_shift(state)
    needs.between_rounds(state)
    if state.strays:
        raise needs.held()
    return [_resumption(state), act] if state.suspended else [act]


def during_shift(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.open_shift(state)
    return [act]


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
    if "shift" in act.entry:
        own_shift(state, act.entry["shift"])
    else:
        needs.open_shift(state)
    needs.approval(origin, _A_GAP)
    abandoned = state.open_round and state.open_round.id == act.entry.get("abandons")
    return [Act("ruling", {"play": "void"}), act] if abandoned else [act]


def own_shift(state: TableState, shift: int) -> None:
    if not Event.objects.filter(kind="shift-open", shift=shift, stream=state.table).exists():
        raise Refusal("no-such-shift", "This table has had no shift {shift}.", shift=shift)
