"""Following each table's stream from shoe to shoe, to know which have ended.

A shoe ends at the next shuffle, or when its table closes. If the table opens again and goes on with
it, it is being dealt once more, and all that was worked out from it is withdrawn.
"""

import time
from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet

from audit.models import Cursor, Shoe
from tables.floor.patrons.seats import SeatChanged
from tables.floor.play.shoes import ShoeStarted
from tables.floor.shifts.gaps import GapDeclared
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.snapshots import StateCarried, TableSetUp
from tables.models import Event, Table
from tables.records.envelope import Record, decode, moment_of
from tables.records.payloads import Payload
from tables.records.rounds import PLAY_KINDS, STEP_KINDS, UNPLAYABLE

CONTINUOUS, GAP = "continuous", "gap"
_BATCH = 20_000  # events of one table
_CHANGES = STEP_KINDS - PLAY_KINDS
_TELLING = ShoeStarted, ShiftOpened, ShiftClosed, StateCarried, GapDeclared, SeatChanged, TableSetUp
_KINDS = _CHANGES | {each.kind for each in _TELLING}


def follow(deadline: float) -> bool:
    """Follow each table's shoes as far as the search tables go. Return False if time ran out."""
    real = Table.objects.filter(training=False).values("code")
    ends = dict(Cursor.objects.filter(stream__in=real).values_list("stream", "seq"))
    read = dict(_last_shoes().values_list("table", "followed_to"))
    for table, end in ends.items():
        for first in range((read.get(table) or 0) + 1, end + 1, _BATCH):
            if time.monotonic() > deadline:
                return False
            _read(table, first, min(end, first + _BATCH - 1))
    return True


def _last_shoes() -> QuerySet[Shoe]:
    return Shoe.objects.filter(followed_to__isnull=False)


@transaction.atomic
def _read(table: str, first: int, last: int) -> None:
    shoe = _last_shoes().select_for_update().filter(table=table).first()
    if (shoe.followed_to if shoe else 0) != first - 1:
        return  # a rebuild has just emptied the table
    if shoe is None:  # it stands for what came before the first shuffle
        born = Event.objects.get(stream=table, seq=1).time
        shoe = Shoe.objects.create(table=table, first_seq=1, began=born)
    events = Event.objects.filter(stream=table, seq__range=(first, last), kind__in=_KINDS)
    for body in events.order_by("seq").values_list("body", flat=True):
        with suppress(*UNPLAYABLE):  # `verify` names the event
            shoe = _take(shoe, decode(bytes(body)))
    shoe.followed_to = last
    shoe.save()


def _take(shoe: Shoe, record: Record) -> Shoe:
    """Apply an event to a table's last shoe. Return the last shoe after it, not yet saved."""
    earlier = Shoe.objects.filter(table=shoe.table).exclude(pk=shoe.pk)
    match event := Payload.of(record):
        case ShoeStarted():
            return _next(shoe, record, record.seq if event.new_cards else shoe.cards)
        # A counted table's shifts do not go on with the shoe that it had when it was dealt.
        case TableSetUp(game=str()) if record.seq > shoe.first_seq:
            return _next(shoe, record, shoe.cards)
        case StateCarried() if event.setup.get("continuous"):
            shoe.uncounted = CONTINUOUS
            return _next(shoe, record, shoe.cards, CONTINUOUS)
        case ShiftClosed(changes=False):
            _end(shoe, record)
        case ShiftOpened() if shoe.end_seq:
            shoe.end_seq, shoe.ended, shoe.is_due = None, None, True
        case GapDeclared():
            ended = moment_of(event.ended) if event.ended else record.moment
            within = Q(ended__gte=moment_of(event.began), began__lte=ended, uncounted="")
            earlier.filter(within).update(uncounted=GAP, is_due=True)
            shoe.uncounted, shoe.is_due = shoe.uncounted or GAP, shoe.is_due or bool(shoe.end_seq)
        case SeatChanged(since=int(since)):
            earlier.filter(end_seq__gt=since).update(is_due=True)
        case _ if record.kind in _CHANGES and record.subject:
            began = int(record.subject.rpartition("-")[2])
            if began < shoe.first_seq:  # the last round of the shoe before
                earlier.filter(first_seq__lt=began, end_seq__gt=began).update(is_due=True)
    return shoe


def _end(shoe: Shoe, record: Record) -> None:
    shoe.end_seq, shoe.ended, shoe.is_due = record.seq, record.moment, True


def _next(shoe: Shoe, record: Record, cards: int, uncounted: str = "") -> Shoe:
    _end(shoe, record)
    shoe.followed_to = None
    shoe.save()
    return Shoe.objects.create(
        table=shoe.table,
        first_seq=record.seq,
        began=record.moment,
        cards=cards,
        uncounted=uncounted,
    )
