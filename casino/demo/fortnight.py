"""The demo's evening tables, whose last fortnight is dealt behind once the demo is running.

A stream only grows at its end, so this past cannot go behind the other tables' open shifts.
"""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from audit.core import indexing
from audit.models import Report, Result, Shift
from audit.shifts.public import reconcile, sign_off_clean
from casino.demo.history import FLOAT, Crew, PastTable
from casino.demo.players import Players, State
from tables.floor import states
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.patrons.seats import SeatChanged
from tables.floor.shifts.working import ShiftClosed
from tables.floor.tray.counts import TrayCounted
from tables.models import Device, Event, House, Patron, Staff
from tables.trail import locks

DAYS = 14
WEEKEND = (4, 5)  # Friday's and Saturday's nights


class Hours(NamedTuple):
    weekdays: tuple[int, ...]
    opens: time
    length: int  # in hours. A night of the weekend has one more.
    busy: float  # guests who sit down in an hour, at the evening's height


TABLES = {
    "EVE1": Hours((0, 1, 2, 3, 4, 5, 6), time(19), 4, 3),
    "EVE2": Hours((3, *WEEKEND), time(21), 2, 2),
}
_MEMBERS = 40  # who have a card. Each table has its own, so that nobody sits at two at once.
_BETWEEN_ROUNDS = timedelta(seconds=24)
_LEFT_UNSIGNED = timedelta(days=7)


class Guest(NamedTuple):
    stake: int
    leaves: datetime
    is_member: bool


class Guests(Players):
    """Players who keep their seats for a while, each with a usual stake."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.seated: dict[int, Guest] = {}

    def _bets(self, state: State) -> list[dict[str, Any]]:
        low, high = (Decimal(state["limits"][name]) for name in ("min_bet", "max_bet"))
        stakes = {s: g.stake * self._random.choice((1, 1, 1, 2)) for s, g in self.seated.items()}
        return [
            {"seat": seat, "amount": str(min(high, max(low, Decimal(stake))))}
            for seat, stake in sorted(stakes.items())
        ]


def catch_up() -> None:
    """Deal every night of the last fortnight that is missing, the earliest first.

    The two Fridays before it are dealt too, since advice needs four weeks of an hour.
    """
    today = House.current().gaming_day(timezone.now())
    _sign_off_until(today - _LEFT_UNSIGNED)
    tablets = Device.objects.filter(table__in=TABLES, revoked=False).order_by("pk")
    days = [today - timedelta(days=ago) for ago in range(2 * DAYS, 0, -1)]
    for day in [day for day in days[:DAYS] if day.weekday() in WEEKEND[:1]] + days[DAYS:]:
        for tablet in tablets:
            if day.weekday() in TABLES[tablet.table_id].weekdays and (night := _due(tablet, day)):
                _take_in(shift := night.deal())
                if day < today - timedelta(days=1):  # last night is left to the auditor
                    _sign_off(shift)


def _sign_off_until(day: date) -> None:
    """Sign the clean reports before a day, so that the auditor's inbox has nothing ancient."""
    indexing.catch_up()
    signed = Result.objects.filter(is_final=True).values("shift")
    old = Shift.objects.filter(gaming_day__lt=day, closed__isnull=False).exclude(pk__in=signed)
    for shift in old.values_list("pk", flat=True):
        _take_in(shift)
        _sign_off(shift)


def _sign_off(shift: int) -> None:
    sign_off_clean(Report.objects.filter(result=shift), Staff.objects.get(username="auditor"))


def _take_in(shift: int) -> None:
    """Index a night at once, since the inbox stands still while old events wait. Then reconcile it.

    It holds the lock of the shift's job, so that the worker does not replay the shift too.
    """
    with locks.alone(f"shift {shift}"):
        indexing.catch_up()
        reconcile(shift)


def _due(tablet: Device, day: date) -> "Night | None":
    """Return a table's night, unless it has had that one or a later one, or someone is using it."""
    code, house = tablet.table_id, House.current()
    opens = datetime.combine(day, TABLES[code].opens, house.zone)
    last = Event.objects.filter(stream=code).order_by("seq").last()
    if last and (last.time >= opens or states.current(code).shift):
        return None
    return Night(tablet, opens)


class Night:
    def __init__(self, tablet: Device, opens: datetime) -> None:
        code, self.opens = tablet.table_id, opens
        self.hours, self.is_weekend = TABLES[code], opens.weekday() in WEEKEND
        self.closes = opens + timedelta(hours=self.hours.length + self.is_weekend)
        seed = f"{code} night {opens.toordinal() % DAYS}"  # so that every fortnight is much alike
        seed += " before" * ((timezone.now() - opens).days > DAYS)  # but no Friday comes twice
        self.random = Random(seed)
        self.table = PastTable(code, tablet.pk, Crew.of(code), opens)
        self.table.players = self.guests = Guests(f"{seed} guests")
        self.unnamed = 0
        closed = Event.objects.filter(stream=code, kind=ShiftClosed.kind).order_by("seq").last()
        if closed:
            self.table.tray = Decimal(ShiftClosed.of(closed.record).total or FLOAT)
        self.members = self.random.sample(_members(code, opens), _MEMBERS)

    @transaction.atomic
    def deal(self) -> int:
        """Deal the whole shift, which nobody sees until it is over. Return its number."""
        table, dealers = self.table, self.table.crew.dealers
        table.open_shift()
        half = (self.closes - self.opens) / 2
        for turn, dealer in enumerate(dealers):
            if turn:
                table.count(TrayCounted)
            table.sign_in(dealer)
            while table.clock < self.opens + (turn + 1) * half:
                self._one_round()
        table.restore_tray()  # last, since a slip holds the house's lock until the commit
        shift = table.close_shift()
        table.clock += timedelta(hours=1)
        table.drop(shift)
        return shift

    def _one_round(self) -> None:
        table, seated, began = self.table, self.guests.seated, self.table.clock
        for seat in [seat for seat, guest in seated.items() if guest.leaves <= began]:
            if seated.pop(seat).is_member:
                table.enter(SeatChanged(seat), table.device)
        if seated:
            table.deal_round()
        table.clock += _BETWEEN_ROUNDS
        # The room fills towards the middle of the night, and the weekend brings twice as many.
        share = (began - self.opens) / (self.closes - self.opens)
        an_hour = self.hours.busy * (1 + self.is_weekend) * (1 - abs(share - 0.5))
        free = sorted(set(range(1, 8)) - seated.keys())
        if free and self.random.random() < an_hour * (table.clock - began) / timedelta(hours=1):
            self._sit_down(self.random.choice(free))

    def _sit_down(self, seat: int) -> None:
        table, stake = self.table, self.random.choice((5, 10, 10, 10, 15, 25, 25, 50))
        stay = timedelta(minutes=10 + self.random.expovariate(1 / 25))
        is_member = bool(self.members) and (self.random.random() < 0.5 or self.unnamed > 1000)
        self.guests.seated[seat] = Guest(stake, table.clock + stay, is_member)
        if is_member:
            table.enter(SeatChanged(seat, self.members.pop()), table.device)
        table.buy_in(10 * stake, self.random.choice(["cash"] * 3 + ["cashless"]), seat)
        self.unnamed += 0 if is_member else 10 * stake


def _members(code: str, now: datetime) -> list[int]:
    """Return the ids of a table's regulars, who are registered on its first night."""
    first = 2000 + 100 * list(TABLES).index(code)
    found = []
    for number in range(first, first + _MEMBERS):
        new = Patron(card=f"R-{number}", name=f"Member {number}", document=f"Passport {number}")
        found.append((Patron.with_card(new.card) or register.save(new, Sender(), now)).pk)
    return found
