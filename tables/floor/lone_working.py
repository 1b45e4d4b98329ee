"""A table with one croupier, who gives a reason where a second person would give a PIN.

Each such event is stored with its worth, which puts it up for review.
"""

from collections.abc import Callable

from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState

ANYONE = -1  # stands in for an approver, to see what an act would be if it had one
_NEEDS_SECOND_PERSON = ("approval-needed", "outside-limits")

Admit = Callable[[Sender], list[TablePayload]]


def admitted(state: TableState, sender: Sender, admit: Admit) -> tuple[list[TablePayload], Sender]:
    """Return an act's events, and its sender, which now says whether it is done alone."""
    may_be_alone = state.setup.lone and sender.device and not sender.approver
    if not sender.alone:
        try:
            return admit(sender), sender
        except Refusal as refusal:
            # Bets outside the limits are a mistap far more often than a wish to accept them.
            is_asked = sender.reason or refusal.code == "approval-needed"
            if not (may_be_alone and is_asked and refusal.code in _NEEDS_SECOND_PERSON):
                raise
    sender = sender._replace(alone=True)
    events = admit(sender._replace(approver=ANYONE)) if may_be_alone else []
    if all(event.worth_alone(state) is None for event in events):
        preconditions.second_person(sender._replace(approver=None))
    if state.dealer is None:  # or the review could not tell whose act it was
        raise preconditions.no_dealer()
    if not sender.reason:
        raise Refusal("reason-needed", "You work alone, so give a reason. It will be reviewed.")
    return events, sender
