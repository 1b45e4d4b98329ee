"""The past of the demo's roulette table, which is counted but not dealt card by card."""

from datetime import date, timedelta

from casino.demo import patrons
from casino.demo.history import PastTable
from tables.floor.patrons.ratings import PatronRated
from tables.floor.patrons.seats import SeatChanged
from tables.floor.tray.counts import TrayCounted
from tables.models import House

CODE = "AR1"
LATE = timedelta(hours=18)  # into the gaming day, when the regulars have left the blackjack
# For each of the last nights, the earliest first: what the wheel brought the tray in each half.
_HALVES = (260, 145), (-480, 310), (90, 335)


def last_nights(table: PastTable, today: date) -> None:
    for days_ago, halves in zip(range(len(_HALVES), 0, -1), _HALVES, strict=True):
        table.clock = House.current().start_of(today - timedelta(days_ago)) + LATE
        _night(table, *halves)


def _night(table: PastTable, first_half: int, second_half: int) -> None:
    table.open_shift()
    table.sign_in(table.crew.dealers[0])
    table.enter(SeatChanged(2, patrons.regular(table, "BJ1").pk), table.device)
    table.buy_in(400, seat=2)
    table.enter(PatronRated(2, "20.00"), table.supervisor)
    table.buy_in(900)
    table.buy_in(300, "cashless")
    table.clock += timedelta(hours=2)
    table.tray += first_half
    table.count(TrayCounted)
    table.enter(PatronRated(2, "35.00"), table.supervisor)
    table.slip("fill", 1000)
    table.buy_in(600)
    table.clock += timedelta(hours=1)
    table.enter(SeatChanged(2, chips="250.00"), table.device)
    table.clock += timedelta(hours=1)
    table.tray += second_half
    shift = table.close_shift()
    table.clock += timedelta(hours=1)
    table.drop(shift)
