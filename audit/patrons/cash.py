"""The cash log: each person's cash in a gaming day, and the cases that it opens."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from audit.models import CashCase, Payment, Visit
from audit.patrons.events import BuyInNamed, CaseClosed, CaseOpened, CashAtCage
from audit.patrons.indexing import CAGE_IN, CAGE_OUT
from tables.blackjack.refusals import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.tray.ledger import CASH_OUT, CASH_REPAYMENT
from tables.models import HOUSE_STREAM, House, Note, Patron, Policy
from tables.models.policy import Thresholds
from tables.records.envelope import Record
from tables.trail import reader, writer
from tables.wording.money import stored

CASH_IN = ("cash", CASH_REPAYMENT, CAGE_IN)
CASHED = (CAGE_OUT, CASH_OUT)
AT_TABLES = ("cash", CASH_OUT)  # which a supervisor may say were someone's
LOOKS_BACK = timedelta(days=7)  # for a buy-in that is named or amended late
JUST_UNDER = 0.9  # of a threshold
LITTLE_PLAY = 0.25  # of the cash that was bought in
PERSON = Coalesce("patron__merged_into", "patron")
Direction = Literal["in", "out"]


@dataclass
class Day:
    """One person's cash in a gaming day. With nobody named, one seat's, or a single buy-in."""

    day: date
    person: Patron | None
    payments: list[Payment] = field(default_factory=list)

    def going(self, direction: str) -> list[Payment]:
        kinds = CASH_IN if direction == "in" else CASHED
        return [each for each in self.payments if each.kind in kinds]

    def total(self, direction: str) -> int:
        return sum(each.amount for each in self.going(direction))

    @property
    def most(self) -> int:
        return max(self.total("in"), self.total("out"))

    def needs_identifying(self, limits: Thresholds) -> bool:
        is_known = self.person and (self.person.is_identified or self.person.is_erased)
        return limits.identify is not None and self.most >= limits.identify and not is_known

    def stays_just_under(self, limits: Thresholds) -> bool:
        """The day's total does, or else two of its payments do."""
        totals, each = (self.total("in"), self.total("out")), [p.amount for p in self.payments]
        return any(
            sum(JUST_UNDER * limit <= amount < limit for amount in amounts) >= enough
            for limit in filter(None, limits)
            for amounts, enough in ((totals, 1), (each, 2))
        )

    def has_little_play(self, limits: Thresholds) -> bool:
        """It is judged once they have left."""
        bought = sum(each.amount for each in self.payments if each.kind in ("cash", CAGE_IN))
        if self.person is None or limits.identify is None or bought < limits.identify:
            return False
        start = House.current().start_of(self.day)
        visits = Visit.objects.filter(patron__in=self.person.ids, gaming_day__lte=self.day)
        visits = visits.filter(Q(closed=None) | Q(closed__gte=start))
        wagered = visits.aggregate(total=Sum("wagered", default=0))["total"]
        return wagered < LITTLE_PLAY * bought and not visits.filter(closed=None).exists()


def cash_of(payments: QuerySet[Payment]) -> QuerySet[Payment]:
    return payments.filter(kind__in=(*CASH_IN, *CASHED), amount__gt=0)


def days(payments: QuerySet[Payment]) -> list[Day]:
    found: dict[tuple[date, object], list[Payment]] = defaultdict(list)
    for each in cash_of(payments).select_related("patron__merged_into").order_by("time"):
        unnamed = (each.stream, each.seat, each.spot) if each.seat else each.pk
        found[each.gaming_day, each.patron.person if each.patron else unnamed].append(each)
    return [
        Day(day, who if isinstance(who, Patron) else None, own) for (day, who), own in found.items()
    ]


def lately_over(least: int, now: datetime) -> list[Day]:
    """The recent days with at least this much cash in all. The database leaves the rest out."""
    since = House.current().gaming_day(now) - LOOKS_BACK
    recent = cash_of(Payment.objects.filter(gaming_day__gte=since)).annotate(person=PERSON)
    named, unnamed = recent.exclude(patron=None), recent.filter(patron=None)
    wanted = Q(patron=None, seat=None, amount__gte=least)
    for rows, by in (
        (named, ["person"]),
        (unnamed.exclude(seat=None), ["patron", "stream", "seat"]),
    ):
        sums = rows.values("gaming_day", *by).annotate(total=Sum("amount"))
        for group in sums.filter(total__gte=least).values("gaming_day", *by):
            wanted |= Q(**group)
    return days(recent.filter(wanted))


def of_day(patron: Patron, day: date) -> Day:
    own = cash_of(Payment.objects.filter(patron__in=patron.ids, gaming_day=day))
    return Day(day, patron, list(own))


def today(patron: Patron) -> Day:
    return of_day(patron, House.current().gaming_day(timezone.now()))


def open_cases(now: datetime) -> None:
    if (least := Policy.objects.get().thresholds.case) is None:
        return
    directions: tuple[Direction, ...] = "in", "out"
    for day in lately_over(least, now):
        for direction in directions:
            if day.person and day.total(direction) >= least:
                _open(day, day.person, direction)


def _open(day: Day, person: Patron, direction: Direction) -> None:
    """Unless one is open. Cash that comes after a case was closed opens another."""
    cases = CashCase.objects.filter(gaming_day=day.day, direction=direction, patron__in=person.ids)
    last = max(each.time for each in day.going(direction))
    if cases.filter(Q(closed=None) | Q(closed__gte=last)).exists():
        return
    with transaction.atomic():
        writer.lock_house()
        subjects = [f"cash-{direction}-{day.day}-{id}" for id in person.ids]
        opened = [record.seq for each in subjects for record in reader.about(HOUSE_STREAM, each)]
        if cases.filter(pk__in=opened, closed__lt=last).count() == len(opened):  # none is newer
            case = CaseOpened(person.pk, day.day, direction, stored(day.total(direction)))
            book.enter_at_house(case, Sender(), subjects[0])


@transaction.atomic
def close_case(case: int, reference: str, origin: Sender) -> None:
    writer.lock_house()
    if not CashCase.objects.filter(pk=case).exists() or reader.about(HOUSE_STREAM, f"case-{case}"):
        raise Refusal("not-open", "That case is not open.")
    book.enter_at_house(CaseClosed(case, Note.keep(reference)), origin, f"case-{case}")


def at_cage(seq: int) -> Payment | None:
    return Payment.objects.filter(pk=f"{HOUSE_STREAM}-{seq}", kind__in=(CAGE_IN, CAGE_OUT)).first()


def note_at_cage(
    patron: Patron, direction: Direction, amount: int, origin: Sender, replaces: int | None = None
) -> Record:
    if replaces and not at_cage(replaces):
        raise Refusal("no-such-payment", "That payment is not there, or has been put right.")
    noted = CashAtCage(patron.person.pk, direction, stored(amount), replaces)
    return book.enter_at_house(noted, origin, f"cage-{noted.patron_id}")


@transaction.atomic
def name_buy_ins(payments: list[str], patron: Patron, origin: Sender) -> None:
    if Payment.objects.filter(pk__in=payments, kind__in=AT_TABLES).count() < len(set(payments)):
        raise Refusal("no-such-payment", "That payment is not there, or has been put right.")
    for place, id in enumerate(payments):
        keyed = origin._replace(key=None) if place else origin
        book.enter_at_house(BuyInNamed(id, patron.person.pk), keyed, f"payment-{id}")
