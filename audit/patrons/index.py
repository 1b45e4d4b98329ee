"""Filling the patrons' search tables from the trail.

A table's events and the house's may come in either order, so each side looks for the other.
"""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from audit.core.indexing import Index
from audit.disputes.public import DISPUTE_PREFIX, Case, dispute_number
from audit.models import CashCase, Loan, Payment, Round, Shift, Sitting, Visit
from audit.patrons import rating
from audit.patrons.events import BuyInNamed, CaseClosed, CaseOpened, CashAtCage
from audit.patrons.sittings import Sittings
from tables.blackjack.spots import MAIN
from tables.floor.patrons.credit import Marker, MarkerUpdated
from tables.floor.patrons.markers import MarkerIssued, MarkerUndone
from tables.floor.patrons.ratings import PatronRated
from tables.floor.patrons.seats import SeatChanged
from tables.floor.shifts.working import ShiftClosed
from tables.floor.tray.amendments import MISSED, MOVE, FigureAmended
from tables.floor.tray.cash import BoughtIn, ChipsCashed
from tables.floor.tray.ledger import CASH_OUT, CASH_REPAYMENT
from tables.models import HOUSE_STREAM, House
from tables.records.envelope import Record
from tables.records.payloads import Payload
from tables.records.rounds import PLAY_KINDS, STEP_KINDS
from tables.trail import reader
from tables.wording.money import from_stored

CAGE_IN, CAGE_OUT = "cage-in", "cage-out"
_AT_TABLES = (
    SeatChanged,
    ShiftClosed,
    BoughtIn,
    ChipsCashed,
    FigureAmended,
    MarkerIssued,
    MarkerUndone,
)
_AT_HOUSE = MarkerUpdated, CashAtCage, BuyInNamed, CaseOpened, CaseClosed
_KINDS = {each.kind for each in (*_AT_TABLES, *_AT_HOUSE)}


class PatronIndex(Index, Sittings):
    """The rows that one batch of events touches."""

    models = Visit, Payment, Loan, CashCase
    takes_play = True

    def __init__(self, records: list[Record]) -> None:
        Index.__init__(self, records)
        Sittings.__init__(self)
        self._played: set[str] = set()

    def take(self, record: Record) -> None:
        if record.kind in STEP_KINDS:
            if record.subject and (record.status or record.kind not in PLAY_KINDS):
                self._played.add(record.subject)
        elif record.stream == HOUSE_STREAM and (record.subject or "").startswith(DISPUTE_PREFIX):
            if case := Case.find(dispute_number(record.subject)):
                self.rounds.add(case.round)
        elif record.kind == PatronRated.kind:  # which may come between shifts
            self.rate(PatronRated.of(record), record)
        elif record.kind in _KINDS and record.stream == HOUSE_STREAM:
            self._at_house(Payload.of(record), record)
        elif record.kind in _KINDS and Shift.objects.filter(pk=record.shift or 0).exists():
            self._at_table(Payload.of(record), record)

    def finish(self) -> None:
        # One query leaves out the rounds in which nobody was named, so they cost nothing more.
        seated = Sitting.objects.filter(table=OuterRef("table"), end_seq__gt=OuterRef("first_seq"))
        wanted = Q(pk__in=self.rounds) | Q(Exists(seated))
        if rounds := list(Round.objects.filter(wanted, pk__in=self.rounds | self._played)):
            self.visits |= rating.rate(rounds)
        rating.add_up(self.visits)

    def _at_table(self, event: Payload, record: Record) -> None:
        match event:
            case SeatChanged(taken=True):
                self.turn_away(event, record)
            case SeatChanged():
                self.seat(event, record)
            case ShiftClosed(changes=False):
                self.clear(record)
            case BoughtIn():
                self._buy_in(_payment(record, event.paid_with, event.amount), event)
            case ChipsCashed():
                self._buy_in(_payment(record, CASH_OUT, event.amount), event)
            case MarkerIssued():
                self._give(_payment(record, "marker", event.amount), event.patron_id, record)
            case MarkerUndone():
                self._amend(f"{record.stream}-{event.event}", "0", None, record)
            case FigureAmended(amount=str(amount)) if event.figure == MISSED:
                self._late(_payment(record, event.paid_with or "cash", amount), event, record)
            case FigureAmended(amount=str(amount)) if event.figure == MOVE:
                self._amend(f"{record.stream}-{event.event}", amount, event.paid_with, record)

    def _at_house(self, event: Payload, record: Record) -> None:
        match event:
            case MarkerUpdated():
                _loan(Marker.find(event.number))
            case CashAtCage():
                kind = CAGE_IN if event.direction == "in" else CAGE_OUT
                payment = _payment(record, kind, event.amount)
                replaced = Payment.objects.filter(pk=f"{HOUSE_STREAM}-{event.replaces}")
                for old in replaced:
                    payment.time, payment.gaming_day = old.time, old.gaming_day
                replaced.delete()
                self._give(payment, event.patron_id, record)
            case BuyInNamed():
                for payment in Payment.objects.filter(pk=event.payment):
                    self._give(payment, event.patron_id, record)
            case CaseOpened():
                CashCase(
                    id=record.seq,
                    patron_id=event.patron_id,
                    table=event.table or "",
                    gaming_day=event.day,
                    direction=event.direction,
                    amount=from_stored(event.amount),
                ).save()
            case CaseClosed():
                case = CashCase.objects.filter(pk=event.case)
                case.update(closed=record.moment, reference=event.note)

    def _buy_in(self, payment: Payment, bought: BoughtIn | ChipsCashed) -> None:
        payment.seat, payment.spot = bought.seat, bought.spot
        self._save(payment, _sittings_of(payment).filter(end_seq=Sitting.STILL_THERE).first())

    def _late(self, payment: Payment, amended: FigureAmended, record: Record) -> None:
        """Book a buy-in that was entered late in its own shift, and on its seat.

        Nobody knows just when it was, so it names a patron only if one alone had that seat.
        """
        shift = Shift.objects.get(pk=record.shift or 0)
        if shift.closed and shift.closed < payment.time:
            payment.time, payment.gaming_day = shift.closed, shift.gaming_day
        payment.seat = amended.seat
        during = Q(ended=None) | Q(ended__gt=shift.opened)
        sittings = list(_sittings_of(payment).filter(during, began__lte=payment.time))
        is_one = len({each.visit.patron_id for each in sittings}) == 1
        self._save(payment, sittings[-1] if is_one else None)

    def _save(self, payment: Payment, sitting: Sitting | None) -> None:
        if sitting:
            payment.visit, payment.patron_id = sitting.visit, sitting.visit.patron_id
            self.visits.add(sitting.visit_id)
        payment.save()
        for record in reader.about(HOUSE_STREAM, f"payment-{payment.pk}")[-1:]:
            self._give(payment, BuyInNamed.of(record).patron_id, record)

    def _give(self, payment: Payment, patron: int, record: Record) -> None:
        """Assign a payment to a patron, and to their visit if they were at that table then."""
        there = Sitting.objects.filter(table=payment.stream, visit__patron=patron)
        there = there.filter(first_seq__lt=payment.seq, end_seq__gt=payment.seq)
        visit = there.values_list("visit", flat=True).first()
        self.visits |= set(filter(None, (payment.visit_id, visit)))
        payment.patron_id, payment.visit_id, payment.is_named = patron, visit, True
        payment.changed = max(payment.changed, record.moment)
        payment.save()

    def _amend(self, id: str, amount: str, kind: str | None, record: Record) -> None:
        for payment in Payment.objects.filter(pk=id):
            payment.amount, payment.kind = from_stored(amount), kind or payment.kind
            payment.changed = max(payment.changed, record.moment)
            payment.save()
            self.visits |= {payment.visit_id} if payment.visit_id else set()


def _sittings_of(payment: Payment) -> QuerySet[Sitting]:
    place = {"table": payment.stream, "seat": payment.seat or 0, "spot": payment.spot}
    sat = Sitting.objects.filter(**place, first_seq__lt=F("end_seq"))
    return sat.select_related("visit").order_by("first_seq")


def _payment(record: Record, kind: str, amount: str) -> Payment:
    return Payment(
        id=f"{record.stream}-{record.seq}",
        stream=record.stream,
        seq=record.seq,
        spot=MAIN,
        kind=kind,
        amount=from_stored(amount),
        time=record.moment,
        changed=record.moment,
        gaming_day=House.current().gaming_day(record.moment),
    )


def _loan(marker: Marker) -> None:
    issued = marker.records[0]
    Loan(
        number=marker.number,
        patron_id=marker.patron_id,
        table=marker.table,
        issued=issued.moment,
        amount=marker.amount,
        owed=marker.owed,
        at_cage=marker.at_cage,
    ).save()
    Payment.objects.filter(pk__in=[f"{HOUSE_STREAM}-{r.seq}" for r in marker.records]).delete()
    for record in marker.standing:
        if (step := MarkerUpdated.of(record)).step == "cash":
            payment = _payment(record, CASH_REPAYMENT, step.amount)
            payment.patron_id, payment.is_named = step.patron_id, True
            if step.table and step.event:
                payment.stream, payment.seq = step.table, step.event
            payment.save()
