"""The last few rounds of a table's shift."""

from tables.floor import fold, states
from tables.floor.dealt import Dealt
from tables.floor.state import TableState
from tables.models import Event
from tables.trail import reader

_WINDOW = 2000  # events to look back through


def last_rounds(state: TableState, count: int) -> list[Dealt]:
    """The newest first."""
    end = state.head.seq
    recent = Event.objects.filter(stream=state.table, seq__range=(end - _WINDOW, end))
    starts = recent.filter(kind="round", shift=state.shift).order_by("-seq")
    first = min(starts.values_list("seq", flat=True)[:count], default=None)
    if first is None:
        return []
    rounds, then = {}, states.at(state.table, first - 1)
    for link in reader.links(state.table, first, end):
        then = fold.apply(then, link.record)
        if then.current:
            rounds[then.current.id] = then.current
    return list(reversed(rounds.values()))
