"""Holding each carry to the events before it. A cold start believes a carry without looking."""

from msgspec.structs import fields

from tables.floor import fold
from tables.floor.snapshots import StateCarried
from tables.floor.state import TableState
from tables.records.envelope import Record
from tables.records.rounds import UNPLAYABLE

_FIELDS = [(field.name, field.encode_name) for field in fields(StateCarried)]


class CarryCheck:
    """It folds one table's stream from its first event, or on from a state."""

    def __init__(self, state: TableState | None = None) -> None:
        self._state = state

    def take(self, record: Record, digest: bytes) -> str | None:
        """Take the next event with its hash, and return what is wrong with it, if anything."""
        state = self._state
        try:
            self._state = fold.apply(state, record) if state else fold.start(record, digest)
            return _wrong_with(record, state) if record.kind == StateCarried.kind else None
        except UNPLAYABLE as error:
            return f"it cannot be played ({str(error).rstrip('.')})"


def _wrong_with(carry: Record, before: TableState | None) -> str | None:
    if before is None:
        return "it carries forward a state that no event led to"
    stated, true = StateCarried.of(carry), StateCarried.of_state(before)
    wrong = [
        stored
        for name, stored in _FIELDS
        if stored in carry.entry  # a field that was added later is not missed
        and getattr(stated, name) != getattr(true, name)
    ]
    return f"its {' and '.join(wrong)} is not what the events before it give" if wrong else None
