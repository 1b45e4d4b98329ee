"""The cards that were typed at a reader's table, any of which the reader may still send.

Stored events are folded through the `after_` functions, so what they return must never change.
"""

from tables.blackjack.cards import FACE_DOWN
from tables.floor.state import Stray, TableState
from tables.models.table import CardsFrom


def is_owed_any(state: TableState) -> bool:
    """A scanner owes none, since its codes queue on the tablet with the dealer's taps."""
    return bool(state.typed) and state.setup.data["cards_from"] == CardsFrom.READER


def after_sending(state: TableState, card: str | None) -> TableState | None:
    """Return the state if this card is one that was typed, or None if it cannot be one.

    A reader sends its cards in order, so it has missed for good any that were typed before that.
    """
    if state.typed_earlier:
        return state._replace(typed_earlier=state.typed_earlier - 1)
    # If the hole card is due, to say whether a card matches would tell of its rank.
    is_unknown = card is None or (state.open_round and state.open_round.round.wants_hole_card)
    for place, typed in enumerate(state.typed):
        if is_unknown or typed[0] in ((card or "")[:1], FACE_DOWN.rank):
            return state._replace(typed=state.typed[place + 1 :])
    return None


def after_inserting(state: TableState) -> TableState:
    """Return the state with one more card owed, which a correction has put among earlier ones.

    Their order is then unknown, so any of the reader's cards could be any of them.
    """
    earlier = state.typed_earlier + len(state.typed)
    return state._replace(typed=(str(FACE_DOWN),), typed_earlier=earlier)


def typed_already(state: TableState) -> list[Stray]:
    """Return the first of the cards that wait, as far as they could be cards that were typed."""
    found: list[Stray] = []
    for stray in state.strays if is_owed_any(state) else ():
        if (after := after_sending(state, stray.play)) is None:
            break
        state = after
        found.append(stray)
    return found
