"""The cards that were typed at a reader's table, any of which the reader may still send.

Stored events are folded through the `after_` functions, so what they return must never change.
"""

from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Correction, Step
from tables.floor.state import Stray, TableState
from tables.models.table import CardsFrom
from tables.records.rounds import RecordedRound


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


def changed_by(state: TableState, step: Step, recorded: RecordedRound) -> tuple[bool, int | None]:
    """Return whether a correction adds a card that is owed, and which owed card it replaces."""
    if not (state.setup.reads and isinstance(step, Correction)):
        return False, None
    if not (step.position and isinstance(step.entry, Card)):
        return False, None
    old = None if step.name == "insert" else recorded.round.entries[step.position - 1]
    if not isinstance(old, Card):
        return True, None
    # With two alike, either could be the one. A face-down card's face must not be kept here.
    alike = [place for place, each in enumerate(state.typed) if each == str(old)]
    was_read = recorded.round.marks[step.position - 1] in recorded.read
    is_known = len(alike) == 1 and not was_read and old != FACE_DOWN
    return False, alike[0] if is_known else None


def after_retyping(state: TableState, place: int, card: str) -> TableState:
    return state._replace(typed=(*state.typed[:place], card, *state.typed[place + 1 :]))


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
