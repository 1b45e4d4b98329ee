"""The cash log: what each person paid in and was paid in a gaming day."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import Case, Expression, F, Max, Q, QuerySet, Sum, When, Window
from django.db.models.functions import Coalesce
from django.utils import timezone

from audit.models import Payment, Visit
from audit.patrons.estimates import EstimatedPlay
from audit.patrons.events import BuyInNamed, CashAtCage
from audit.patrons.index import CAGE_IN, CAGE_OUT
from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.tray.ledger import CASH_OUT, CASH_REPAYMENT
from tables.models import HOUSE_STREAM, House, Patron, Policy
from tables.models.policy import Thresholds
from tables.records.envelope import Record
from tables.wording.money import stored

Direction = Literal["in", "out"]
DayKey = tuple[date, Patron | None, str]  # with a table, if nobody is named
DIRECTIONS: tuple[Direction, ...] = "in", "out"
CASH = {"in": ("cash", CAGE_IN, CASH_REPAYMENT), "out": (CAGE_OUT, CASH_OUT)}
NOT_CASH = ("cashless", "voucher", "marker", "buy-in")  # the last is one whose means nobody gave
LATELY = timedelta(days=7)
JUST_UNDER = 0.9  # of a threshold
LITTLE_PLAY = 0.25  # of what was bought in


@dataclass
class Day:
    """One person's payments in a gaming day, or all those at one table that name nobody."""

    day: date
    person: Patron | None
    limits: Thresholds
    table: str = ""  # if nobody is named
    payments: list[Payment] = field(default_factory=list)

    @property
    def key(self) -> DayKey:
        return self.day, self.person, self.table

    def _sum(self, *kinds: str) -> int:
        return sum(each.amount for each in self.payments if each.kind in kinds)

    def cash(self, direction: str) -> int:
        return self._sum(*CASH[direction])

    def going(self, direction: str) -> list[Payment]:
        """Return the payments in one direction that count towards the thresholds."""
        kinds = _counted(self.limits, direction)
        return [each for each in self.payments if each.kind in kinds]

    @property
    def counted(self) -> list[Payment]:
        return [*self.going("in"), *self.going("out")]

    def total(self, direction: str) -> int:
        """Return what counts towards the thresholds. A marker and its repayment count once."""
        total = sum(each.amount for each in self.going(direction))
        if direction == "in" and self.limits.any_means:
            return total - min(self._sum("marker"), self._sum(CASH_REPAYMENT))
        return total

    @property
    def most(self) -> int:
        return max(map(self.total, DIRECTIONS))

    @property
    def needs_identifying(self) -> bool:
        is_known = self.person and (self.person.is_identified or self.person.is_erased)
        return self.most >= self.limits.identify and not is_known

    @property
    def stays_just_under(self) -> bool:
        """Return whether the day's total is just under a threshold, or two of its payments are."""
        totals, each = list(map(self.total, DIRECTIONS)), [p.amount for p in self.counted]
        return any(
            sum(JUST_UNDER * limit <= amount < limit for amount in amounts) >= enough
            for limit in (self.limits.identify, self.limits.case)
            for amounts, enough in ((totals, 1), (each, 2))
        )

    def has_little_play(self) -> bool:
        """Return whether they bought in heavily, wagered little of it, and have left."""
        bought = sum(each.amount for each in self.going("in") if each.kind != CASH_REPAYMENT)
        if self.person is None or bought < self.limits.identify:
            return False
        start = House.current().start_of(self.day)
        visits = Visit.objects.filter(patron__in=self.person.ids, gaming_day__lte=self.day)
        visits = visits.filter(Q(closed=None) | Q(closed__gte=start))
        if any(each.closed is None or each.is_unrated for each in visits):
            return False  # they are still playing, or nobody knows how much they played
        now = timezone.now()
        wagered = sum(each.wagered + EstimatedPlay.of(each, now).wagered for each in visits)
        return wagered < LITTLE_PLAY * bought


def _counted(limits: Thresholds, direction: str) -> tuple[str, ...]:
    return CASH[direction] + (NOT_CASH if limits.any_means and direction == "in" else ())


def _counting(payments: QuerySet[Payment], limits: Thresholds) -> QuerySet[Payment]:
    return payments.filter(kind__in=_counted(limits, "in") + CASH["out"], amount__gt=0)


def days(payments: QuerySet[Payment], limits: Thresholds) -> list[Day]:
    return _by_day(_counting(payments, limits).order_by("time"), limits)


def _by_day(payments: Iterable[Payment], limits: Thresholds) -> list[Day]:
    payments, found = list(payments), defaultdict[DayKey, list[Payment]](list)
    patrons = Patron.objects.select_related("merged_into").in_bulk({p.patron_id for p in payments})
    for each in payments:
        person = patrons[each.patron_id].person if each.patron_id else None
        found[each.gaming_day, person, "" if person else each.stream].append(each)
    return [Day(day, who, limits, table, own) for (day, who, table), own in found.items()]


def changed_since(since: datetime, least: int, limits: Thresholds) -> list[Day]:
    """Return the days, however old, that have changed since a time and reach an amount.

    A busy house has too many payments to fetch, so each of these days has one for all that
    were of one kind at one place.
    """
    touched = Payment.objects.filter(changed__gte=since).values("gaming_day")
    rows = _counting(Payment.objects.filter(gaming_day__in=touched), limits)
    person = Coalesce("patron__merged_into", "patron")
    whose: list[F | Expression] = [F("gaming_day"), person, Case(When(patron=None, then="stream"))]
    large = rows.alias(
        in_all=Window(Sum("amount"), whose), last=Window(Max("changed"), whose)
    ).filter(in_all__gte=least, last__gte=since)
    sums = list(
        Payment.objects.filter(pk__in=large.values("pk"))
        .values_list("gaming_day", "patron", "stream", "kind")
        .annotate(Sum("amount"), Max("time"), Max("changed"))
        .order_by("time__max")
    )
    columns = "gaming_day", "patron_id", "stream", "kind", "amount", "time", "changed"
    payments = (Payment(**dict(zip(columns, row, strict=True))) for row in sums)
    return [day for day in _by_day(payments, limits) if day.most >= least]


def of_days(dates: set[date], people: set[Patron], tables: set[str]) -> list[Day]:
    """Return these people's days, and those of the payments that name nobody at these tables."""
    whose = Q(patron__in=people) | Q(patron__merged_into__in=people)
    whose |= Q(patron=None, stream__in=tables)
    payments = Payment.objects.filter(whose, gaming_day__in=dates)
    return _by_day(payments, Policy.objects.get().thresholds)


def today(patron: Patron) -> Day:
    day = House.current().gaming_day(timezone.now())
    payments = list(Payment.objects.filter(gaming_day=day, patron__in=patron.ids))
    return Day(day, patron.person, Policy.objects.get().thresholds, payments=payments)


def at_cage(seq: int) -> Payment | None:
    return Payment.objects.filter(pk=f"{HOUSE_STREAM}-{seq}", kind__in=(CAGE_IN, CAGE_OUT)).first()


def note_at_cage(
    patron: Patron, direction: Direction, amount: int, sender: Sender, replaces: int | None = None
) -> Record:
    if replaces and not at_cage(replaces):
        raise Refusal("no-such-payment", "That payment is not there, or has been put right.")
    noted = CashAtCage(patron.person.pk, direction, stored(amount), replaces)
    return book.enter_at_house(noted, sender, f"cage-{noted.patron_id}")


def nameable() -> QuerySet[Payment]:
    """Return the payments that a supervisor may say were someone's. A loan names its own patron."""
    at_tables = Payment.objects.filter(kind__in=("cash", CASH_OUT, *NOT_CASH))
    return at_tables.exclude(kind="marker", is_named=True)


@transaction.atomic
def name_buy_ins(payments: list[str], patron: Patron, sender: Sender) -> None:
    if nameable().filter(pk__in=payments).count() < len(set(payments)):
        raise Refusal("no-such-payment", "That payment is not there, or has been put right.")
    for place, id in enumerate(payments):
        keyed = sender._replace(key=None) if place else sender
        book.enter_at_house(BuyInNamed(id, patron.person.pk), keyed, f"payment-{id}")
