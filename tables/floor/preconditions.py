"""Checks that several kinds of act share. Most raise a Refusal, and some only make one."""

from tables.blackjack.spots import MAIN
from tables.errors import Phrase, Refusal
from tables.floor.kinds import Sender
from tables.floor.state import Seated, TableState
from tables.records.rounds import RecordedRound


def missing(state: TableState) -> Refusal | None:
    """Return a refusal that says what the table lacks before it can deal, or None.

    Its code without the "no-" is what the API says that the table expects.
    """
    if state.shift is None and state.setup.lone:
        uncounted = Refusal("no-shift", "Count the tray and open the shift.")
        return uncounted if state.dealer else no_dealer()
    if state.shift is None:
        return Refusal("no-shift", "A supervisor has to open the shift.")
    if state.suspended:
        return Refusal("no-recording", "Recording is suspended. A supervisor has to resume it.")
    if state.dealer is None:
        return no_dealer()
    if state.shoe is None and state.posted:
        return Refusal("no-shoe", "Start a new shoe.")
    return None


def no_dealer() -> Refusal:
    return Refusal("no-dealer", "A dealer has to sign in.")


def ready(state: TableState, *, but: str | None = None) -> None:
    """Refuse unless the table can deal. `but` is the code of one lack that does not matter."""
    if (lack := missing(state)) and (lack.code != but or state.shift is None):
        raise lack


def ready_for_chips(state: TableState, sender: Sender) -> None:
    """Refuse unless chips may change hands.

    A counted table may have no device to sign a dealer in, so there a supervisor's word is enough.
    """
    ready(state, but="no-dealer" if sender.staff and state.posted is None else "no-shoe")


def not_held(state: TableState, sender: Sender) -> None:
    if state.is_held and not sender.ahead:
        raise held()


def held() -> Refusal:
    return Refusal("table-held", "Say what became of the reader's card first.")


def between_rounds(state: TableState) -> None:
    if state.open_round:
        raise Refusal("round-open", "Finish round {round} first.", round=state.open_round.id)


def open_shift(state: TableState) -> int:
    if state.shift is None:
        raise Refusal("no-shift", "No shift is open.")
    return state.shift


def last_round(state: TableState) -> RecordedRound:
    """Return the round that may still be corrected or ruled on. Refuse if there is none."""
    open_shift(state)
    if state.suspended:
        ready(state)
    if state.current is None:
        raise Refusal("no-round", "This shift has had no round yet.")
    return state.current


def seated(state: TableState, seat: int, spot: str = MAIN) -> Seated:
    if (found := state.seated_at(seat, spot)) is None:
        raise Refusal("empty-seat", "Nobody is named on seat {seat}.", seat=seat)
    return found


def turned_away() -> Refusal:
    """Return the refusal of an excluded patron, which does not tell the dealer the reason."""
    return Refusal("call-supervisor", "Call the supervisor.")


def own_act() -> Refusal:
    return Refusal("own-act", "Nobody approves their own act. Someone else has to.")


def approval(sender: Sender, why: Phrase | None) -> None:
    """Refuse with `why`, if there is one, unless a supervisor has approved the act."""
    if why and not sender.approver:
        raise Refusal("approval-needed", why.template, **why.values)


def second_person(sender: Sender) -> None:
    approval(sender, Phrase("A second person has to confirm this with their PIN."))


def numbered_marker(state: TableState) -> None:
    """Refuse a marker that has no number, except at a training table, which lends nothing."""
    if not state.setup.training:
        raise Refusal("marker-needed", "A marker needs its number, a patron and a supervisor.")
