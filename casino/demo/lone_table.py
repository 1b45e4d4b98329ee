"""The past of the demo's restaurant table, whose croupier works alone."""

from datetime import date, datetime, timedelta
from decimal import Decimal

from audit.months.calendar import Month
from casino.demo.history import MOST_UNNAMED, PastTable, act_for
from casino.demo.players import Call
from tables.floor import states
from tables.floor.cards.dealing import CardDealt
from tables.floor.house import saving
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.play.shoes import ShoeStarted
from tables.floor.review.queue import ActReviewed
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.tray.cash import ChipsCashed
from tables.models import Cap, House, Note, Table, Venue

FLOAT = 500
EVENING = timedelta(hours=15)  # into the gaming day


def place(table: Table, now: datetime) -> None:
    """Put the table in a venue that is open all day, so that the demo can be tried at any hour."""
    venue = Venue(name="Harbour restaurant", address="Quay 1", licence="DEMO-1", share=Decimal(40))
    saving.save_venue(venue, None, now)
    saving.save_cap(Cap(venue=venue, since=now.date(), stake=100_00, win=200_00), None, now)
    table.venue, table.max_bet, table.cash_float = venue, 100_00, FLOAT * 100


def earlier_months(table: PastTable, today: date) -> None:
    """Deal in earlier months, so that there is one to compare with and one to close."""
    house, month = House.current(), Month.of(today)
    for back, day in ((12, 14), (1, 9), (1, 20)):
        table.clock = house.start_of(month.later(-back).first.replace(day=day)) + EVENING
        table.open_shift()
        table.sign_in(table.crew.dealers[0])
        table.buy_in(MOST_UNNAMED)
        table.box += FLOAT
        for _ in range(10):
            table.deal_round()
            table.clock += timedelta(minutes=20)
        closed = ShiftClosed(chips=table.chips(table.tray), terminal="0.00")
        shift = states.last_known(table.table).shift or 0
        table.enter(closed, table.supervisor._replace(approver=table.crew.dealers[0]))
        table.drop(shift)


def last_night(table: PastTable, today: date) -> None:
    """Deal a night with two true counts, a void that is not accepted and one still to review."""
    table.clock = House.current().start_of(today - timedelta(1)) + EVENING
    counting = table.device._replace(alone=True, reason=Note.keep("Working alone"))
    table.sign_in(table.crew.dealers[0])
    shift = table.enter(ShiftOpened(chips=table.chips(table.tray)), counting).shift or 0
    table.buy_in(500)
    table.buy_in(300, "cashless")
    table.enter(ChipsCashed("150.00"), table.device)
    table.tray += 150
    table.box += FLOAT - 150
    for _ in range(6):
        table.deal_round()
        table.clock += timedelta(minutes=20)
    table.enter(ShoeStarted(), table.device)
    voids = [_void(table, reason) for reason in ("The guest left", "A drink on the cards")]
    table.enter(ShiftClosed(chips=table.chips(table.tray), terminal="300.00"), counting)
    table.drop(shift)
    finding = table.supervisor._replace(reason=Note.keep("The hand should have been played out."))
    table.enter(ActReviewed(shift, voids[0], "not-accepted"), finding)


def _void(table: PastTable, reason: str) -> int:
    """Begin a round and void it alone. Return the ruling's seq."""
    table.enter(act_for(Call("rounds", {"bets": [{"seat": 2, "amount": "25"}]})), table.device)
    table.enter(CardDealt("Th"), table.device)
    return table.enter(RulingMade("void"), table.device._replace(reason=Note.keep(reason))).head.seq
