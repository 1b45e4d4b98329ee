"""Who had which seat for which rounds, from the events that seat patrons."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from audit.models import Payment, Round, Shift, Sitting, Visit
from audit.patrons.estimates import A_SLIP, add_estimate
from tables.blackjack.spots import MAIN
from tables.floor.patrons.ratings import PatronRated
from tables.floor.patrons.seats import SeatChanged
from tables.models import House
from tables.records.envelope import Record
from tables.wording.money import from_stored

BUYS_IN_FIRST = timedelta(minutes=10)  # people put their cash down, and then find their card


def _was_a_slip(sitting: Sitting, record: Record) -> bool:
    """Return whether a wrong card was scanned, and the right one followed before any round."""
    own = Round.objects.filter(table=sitting.table, seats__contains=[sitting.seat])
    played = own.filter(first_seq__range=(sitting.first_seq, record.seq)).exists()
    return (
        record.moment - sitting.began < A_SLIP
        and not played
        and sitting.visit.sittings.count() == 1
    )


class Sittings:
    """The rounds and the visits that have to be worked out again."""

    def __init__(self) -> None:
        self.rounds: set[str] = set()
        self.visits: set[str] = set()

    def seat(self, change: SeatChanged, record: Record) -> None:
        table, seq = record.stream, change.since or record.seq
        moment = change.since_time or record.moment
        place = Sitting.objects.filter(table=table, seat=change.seat, spot=change.spot)
        if change.since_time is None and place.filter(end_seq__gt=seq).exists():
            seq = record.seq  # the round in play is theirs who was named when it began
        sitter = place.filter(end_seq=Sitting.STILL_THERE).first()
        leaver = sitter and sitter.visit_id
        if sitter and change.patron_id and not change.since_time and _was_a_slip(sitter, record):
            on_seat = {"seat": change.seat, "spot": change.spot, "is_named": False}
            Payment.objects.filter(visit=sitter.visit_id, **on_seat).update(visit=None, patron=None)
        # Before anyone leaves, so that a move keeps its visit.
        visit = self._visit(change.patron_id, record, moment) if change.patron_id else None
        self._end(place, seq, moment)
        if change.left:
            left = Sitting.objects.filter(table=table, seat=change.left, spot=MAIN)
            self._end(left, record.seq, moment)
        if change.chips and leaver:
            gone = Visit.objects.get(pk=leaver)
            gone.taken_away = (gone.taken_away or 0) + from_stored(change.chips)
            gone.save()
        if visit:
            visit.sittings.create(
                table=table,
                seat=change.seat,
                spot=change.spot,
                excluded=change.excluded,
                first_seq=seq,
                end_seq=Sitting.STILL_THERE,
                began=moment,
            )
        if change.since:
            since = Round.objects.filter(table=table, first_seq__range=(seq, record.seq))
            self.rounds |= set(since.values_list("id", flat=True))
        self._hand_payments_to(visit, change, record)

    def turn_away(self, change: SeatChanged, record: Record) -> None:
        """Note an excluded patron at a seat that is taken, as a sitting that has no rounds."""
        self._visit(change.patron_id or 0, record, record.moment).sittings.create(
            table=record.stream,
            seat=change.seat,
            spot=change.spot,
            excluded=True,
            first_seq=record.seq,
            end_seq=record.seq,
            began=record.moment,
            ended=record.moment,
        )

    def rate(self, rated: PatronRated, record: Record) -> None:
        place = Sitting.objects.filter(table=record.stream, seat=rated.seat, spot=rated.spot)
        then = rated.visit or record.seq
        theirs = Q(first_seq__lte=then, end_seq__gt=then, visit__patron=rated.patron_id)
        if sitting := place.filter(theirs | Q(visit=f"{record.stream}-{then}")).first():
            add_estimate(sitting.visit, rated, record.moment)

    def clear(self, record: Record) -> None:
        self._end(Sitting.objects.filter(table=record.stream), record.seq, record.moment)

    def _visit(self, patron: int, record: Record, moment: datetime) -> Visit:
        own = Sitting.objects.filter(table=record.stream, visit__patron=patron)
        sitting = own.filter(Q(ended=None) | Q(ended__gte=moment)).order_by("-first_seq").first()
        if sitting:
            self.visits.add(sitting.visit_id)
            return sitting.visit
        self.visits.add(id := f"{record.stream}-{record.seq}")
        return Visit.objects.create(
            id=id,
            patron_id=patron,
            table=record.stream,
            gaming_day=House.current().gaming_day(moment),
            opened=moment,
            game=Shift.objects.values_list("game", flat=True).get(pk=record.shift or 0),
        )

    def _end(self, sittings: QuerySet[Sitting], seq: int, moment: datetime) -> None:
        later = sittings.filter(end_seq__gt=seq)
        self.visits |= set(later.values_list("visit", flat=True))
        later.filter(first_seq__gte=seq).delete()
        later.update(end_seq=seq, ended=moment)

    def _hand_payments_to(self, visit: Visit | None, change: SeatChanged, record: Record) -> None:
        moment = change.since_time or record.moment
        on_seat = Payment.objects.filter(
            stream=record.stream, seat=change.seat, spot=change.spot, is_named=False
        )
        just_before = Q(visit=None, time__gte=moment - BUYS_IN_FIRST)
        theirs = on_seat.filter(Q(time__gte=moment) | just_before, seq__lt=record.seq)
        patron = visit.patron_id if visit else None
        theirs.exclude(patron=patron).update(changed=record.moment)
        theirs.update(visit=visit, patron=patron)
