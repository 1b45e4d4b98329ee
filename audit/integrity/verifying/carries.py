"""Holding each carry to the events before it. A cold start believes a carry without looking."""

from msgspec.structs import fields

from tables.floor import fold
from tables.floor.snapshots import StateCarried
from tables.floor.state import TableState
from tables.records.envelope import Link
from tables.records.rounds import UNPLAYABLE


class CarryCheck:
    """It folds one table's stream from its first event, or on from a state."""

    def __init__(self, state: TableState | None = None) -> None:
        self._state = state

    def take(self, link: Link) -> str | None:
        """Take the next event, and return what is wrong with it, if anything."""
        try:
            return self._fold(link)
        except UNPLAYABLE as error:
            return f"it cannot be played ({str(error).rstrip('.')})"

    def _fold(self, link: Link) -> str | None:
        record, state = link.record, self._state
        self._state = fold.apply(state, record) if state else fold.start(link)
        if record.kind != StateCarried.kind:
            return None
        if state is None:
            return "it carries forward a state that no event led to"
        stated, true = StateCarried.of(record), StateCarried.of_state(state)
        wrong = [
            field.encode_name
            for field in fields(StateCarried)
            if field.encode_name in record.entry  # a field that was added later is not missed
            and getattr(stated, field.name) != getattr(true, field.name)
        ]
        return f"its {' and '.join(wrong)} is not what the events before it give" if wrong else None
