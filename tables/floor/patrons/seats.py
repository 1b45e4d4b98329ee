"""Who sits where. A seat may change at any moment of play, so a change is never stale."""

from datetime import datetime, timedelta
from typing import Self

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.spots import MAIN, Bet
from tables.errors import Refusal
from tables.floor import book, preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import at_the_table
from tables.floor.shifts.working import ShiftOpened
from tables.floor.state import Seated, TableState
from tables.models import Event, Patron
from tables.records.envelope import Data, Record
from tables.records.payloads import Amount
from tables.wording.steps import place

LONGEST_BACK = timedelta(hours=12)  # so that a time just after now is never taken for yesterday's


class SeatChanged(TablePayload):
    kind = "seat"

    seat: int
    patron_id: int | None = None  # None frees the seat
    spot: str = MAIN
    from_seat: int | None = None  # the patron is whoever sits there
    stays: bool = False  # and keeps that seat too
    chips: Amount | None = None  # what whoever leaves takes away
    since_time: datetime | None = None
    # The check adds these.
    since: int | None = None  # the seq from which it holds, if that is before its own
    excluded: bool = False  # they were turned away, so any round dealt there is an exception
    taken: bool = False  # they were turned away from someone else's seat, so nothing changes

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.open_shift(state)
        at_the_table(state, Bet(self.seat, 0))
        if self.chips:
            preconditions.seated(state, self.seat, self.spot)
        now = sender.received or timezone.now()
        patron = (
            preconditions.seated(state, self.from_seat).patron if self.from_seat else self.patron_id
        )
        person = Patron.objects.get(pk=patron).person if patron else None
        seated = replace(
            self,
            patron_id=person.pk if person else None,
            excluded=person is not None and person.is_excluded(now),
        )
        there = state.seated_at(self.seat, self.spot)
        if person and seated.excluded and there and there.patron not in person.ids:
            return [SeatChanged(self.seat, person.pk, self.spot, excluded=True, taken=True)]
        return [seated._backdated(state, now)]

    def _backdated(self, state: TableState, now: datetime) -> Self:
        if self.since_time is None:
            # A card is often shown only once the bet is down.
            is_free = self.patron_id and state.seated_at(self.seat, self.spot) is None
            round = state.open_round if is_free and not self.from_seat else None
            return replace(self, since=int(round.id.rpartition("-")[2]) if round else None)
        if not now - LONGEST_BACK <= self.since_time <= now:
            raise Refusal("bad-time", "Give a time within the last 12 hours.")
        earlier = Event.objects.filter(stream=state.table, time__lt=self.since_time)
        last = earlier.order_by("-seq").values_list("seq", flat=True).first()
        since = replace(self, since=(last or 0) + 1)
        openings = Event.objects.filter(
            stream=state.table, kind=ShiftOpened.kind, seq__gt=last or 0
        )
        for opened in openings.order_by("seq").records():
            if ShiftOpened.of(opened).follows is None:  # nobody stayed on
                since = replace(self, since=opened.seq, since_time=opened.moment)
        return since

    @property
    def left(self) -> int | None:
        """The seat that a move frees."""
        is_same = (self.from_seat, MAIN) == (self.seat, self.spot)
        return None if self.stays or is_same else self.from_seat

    def effect(self, state: TableState, record: Record) -> TableState:
        if self.taken:
            return state
        freed = {(self.seat, self.spot), (self.left, MAIN)}
        seated = [each for each in state.seated if (each.seat, each.spot) not in freed]
        if self.patron_id:
            seated.append(Seated(self.seat, self.spot, self.patron_id, self.excluded))
        return state._replace(seated=tuple(sorted(seated)))

    def is_at(self, at: Data, state: TableState) -> bool:
        return True

    def refusal(self) -> Refusal | None:
        return preconditions.turned_away() if self.excluded else None

    def exception(self, record: Record) -> str | None:
        return "excluded" if self.excluded else None

    def sentence(self) -> str:
        where = place(self.seat, self.spot)
        if self.patron_id is None:
            return _("{seat}: nobody is named").format(seat=where)
        if self.taken:
            return _("{seat}: patron {id} was turned away").format(seat=where, id=self.patron_id)
        return _("{seat}: patron {id}").format(seat=where, id=self.patron_id)


@transaction.atomic
def seat_guest(table: str, act: SeatChanged, description: str, sender: Sender) -> book.Outcome:
    """Add a patron who is known only by a description, and seat them.

    Nothing is written to the house's stream, because cards would have to wait for its lock.
    """
    guest = Patron(description=description)
    guest.save_with_number()
    outcome = book.enter(table, replace(act, patron_id=guest.pk), sender)
    if outcome.refusal or SeatChanged.of(outcome.record).patron_id != guest.pk:  # or a repeat
        guest.delete()
    return outcome
