"""A table with one croupier, who gives a reason where a second person would give a PIN.

Each such event is stored with its worth, which puts it up for review.
"""

from collections.abc import Callable

from tables.blackjack.refusals import Refusal
from tables.floor import needs
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState

ANYONE = -1  # stands in for an approver, to see what an act would be if it had one
_WANT_A_SECOND = ("approval-needed", "outside-limits")

Admit = Callable[[Sender], list[TablePayload]]


def admitted(state: TableState, origin: Sender, admit: Admit) -> tuple[list[TablePayload], Sender]:
    """An act's events, and its origin, which now says whether it is done alone."""
    may_be_alone = state.setup.lone and origin.device and not origin.approver
    if not origin.alone:
        try:
            return admit(origin), origin
        except Refusal as refusal:
            # Bets outside the limits are a mistap far more often than a wish to accept them.
            is_asked = origin.reason or refusal.code == "approval-needed"
            if not (may_be_alone and is_asked and refusal.code in _WANT_A_SECOND):
                raise
    origin = origin._replace(alone=True)
    events = admit(origin._replace(approver=ANYONE)) if may_be_alone else []
    if all(event.worth_alone(state) is None for event in events):
        needs.second_person(origin._replace(approver=None))
    if state.dealer is None:  # or the review could not tell whose act it was
        raise needs.no_dealer()
    if not origin.reason:
        raise Refusal("reason-needed", "You work alone, so give a reason. It will be reviewed.")
    return events, origin
