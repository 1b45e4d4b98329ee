"""The demo's patrons: some regulars, a guest who is over the cash threshold, and an open marker."""

from casino.demo.history import PastTable
from tables.floor.kinds import Sender
from tables.floor.patrons import markers, register
from tables.floor.patrons.seats import SeatChanged
from tables.floor.tray.cash import BoughtIn
from tables.models import Patron

# Each table's regular, who has its first seat.
REGULARS = {
    "BJ1": ("R-1001", "Weekday regular"),
    "BJ2": ("R-1002", "Weekend regular"),
    "BJ4": ("R-1003", "Regular with credit"),
}


def arrive(table: PastTable, days_ago: int) -> None:
    """Seat a table's patrons at the start of a past shift. Its close frees their seats."""
    if table.table not in REGULARS:
        return
    card, name = REGULARS[table.table]
    new = Patron(card=card, name=name, document="Passport, seen", credit_limit=5000_00)
    regular = Patron.with_card(card) or register.save(new, Sender(), table.clock)
    table.sign_in(table.crew.dealers[0])
    table.enter(SeatChanged(1, regular.pk), table.device)
    _buy_in(table, 1, 300)
    if (table.table, days_ago) == ("BJ4", 2):
        markers.issue(table.table, regular, 1000_00, table.supervisor, table.clock)
        table.tray -= 1000
    if (table.table, days_ago) == ("BJ1", 1):
        guest = register.save(Patron(description="Grey coat, glasses"), Sender(), table.clock)
        table.enter(SeatChanged(3, guest.pk), table.device)
        _buy_in(table, 3, 2500)


def _buy_in(table: PastTable, seat: int, amount: int) -> None:
    table.enter(BoughtIn(str(amount), "cash", seat), table.device)
    table.tray -= amount
    table.box += amount
