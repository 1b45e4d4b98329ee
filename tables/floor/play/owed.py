"""The cards that were typed at a reader's table, any of which the reader may still send.

Stored events are folded through the `after_` functions, so what they return must never change.
"""

from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Correction, Step
from tables.floor.state import Stray, TableState
from tables.models.table import CardsFrom
from tables.records.rounds import RecordedRound


def is_owed_any(state: TableState) -> bool:
    """Return whether the table's reader may still send a card that has been typed.

    Typed cards are listed at a scanner's table too, but a scanner's codes queue on the tablet with
    the dealer's taps, so they cannot come late.
    """
    return bool(state.typed) and state.setup.cards_from == CardsFrom.READER


def after_sending(state: TableState, card: str | None) -> TableState | None:
    """Return the state after the reader sends a card that was typed, or None if this cannot be one.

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


def adds_card(step: Step, recorded: RecordedRound) -> bool:
    """Return whether a step is a correction that puts a card where the round had none."""
    if (position := _position_of_card(step)) is None:
        return False
    is_insert = isinstance(step, Correction) and step.name == "insert"
    return is_insert or not isinstance(recorded.round.entries[position - 1], Card)


def replaced_by(state: TableState, step: Step, recorded: RecordedRound) -> int | None:
    """Return the index in `state.typed` of the card that a correction replaces, if it is known."""
    position = _position_of_card(step)
    if position is None or adds_card(step, recorded):
        return None
    old = recorded.round.entries[position - 1]
    # The face of a face-down card must not be kept in the list.
    if old == FACE_DOWN or recorded.round.marks[position - 1] in recorded.read:
        return None
    alike = [index for index, card in enumerate(state.typed) if card == str(old)]
    return alike[0] if len(alike) == 1 else None


def _position_of_card(step: Step) -> int | None:
    """Return where in the round a correction puts a card, or None if it puts none."""
    if isinstance(step, Correction) and isinstance(step.entry, Card) and step.position:
        return step.position
    return None


def after_retyping(state: TableState, place: int, card: str) -> TableState:
    return state._replace(typed=(*state.typed[:place], card, *state.typed[place + 1 :]))


def after_inserting(state: TableState) -> TableState:
    """Return the state with one more card owed, which a correction has put among earlier ones.

    Their order is then unknown, so any of the reader's cards could be any of them.
    """
    earlier = state.typed_earlier + len(state.typed)
    return state._replace(typed=(str(FACE_DOWN),), typed_earlier=earlier)


def typed_already(state: TableState) -> list[Stray]:
    """Return the stray cards, from the oldest, for as long as each could be one that was typed."""
    found: list[Stray] = []
    for stray in state.strays if is_owed_any(state) else ():
        if (after := after_sending(state, stray.play)) is None:
            break
        state = after
        found.append(stray)
    return found
