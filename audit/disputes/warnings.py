"""What a dispute's forms ask to have confirmed, since it is allowed and is probably a slip."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from audit.disputes.case import Case
from audit.rounds.public import StoredRound
from tables.floor import states
from tables.wording.money import money


def of_seat(round: str, seat: int) -> Iterator[str]:
    stored = StoredRound.find(round)
    dealt = stored.replay.dealt if stored else None
    if dealt and not dealt.round.felt.hands_of(seat):
        yield _("Seat {seat} had no bet in round {round}.").format(seat=seat, round=round)


def of_opening(round: str, seat: int) -> Iterator[str]:
    yield from of_seat(round, seat)
    message = _("Seat {seat} has dispute {number} on this round already, claiming {amount}.")
    for other in Case.on_rounds([round]):
        if other.seat == seat:
            yield message.format(seat=seat, number=other.number, amount=money(other.amount))


def of_owing(case: Case, owed: int) -> Iterator[str]:
    if owed:
        yield from of_seat(case.round, case.seat)
    if owed > case.amount:
        message = _("{owed} is more than the {claimed} that was claimed.")
        yield message.format(owed=money(owed), claimed=money(case.amount))
    for other in case.others():
        if owed and other.seat == case.seat and (given := max(other.owed, other.paid)):
            message = _("Dispute {number} gives this seat {amount} for the same round.")
            yield message.format(number=other.number, amount=money(given))


def of_tray(table: str, amount: int) -> Iterator[str]:
    if not states.current(table).setup.chips.can_pay(amount):
        message = _(
            "No chips make {amount}, so the tray will show a variance. The cage can pay it."
        )
        yield message.format(amount=money(amount))
