"""The demo's patrons: some regulars, a guest who is over the cash threshold, and an open marker."""

from casino.demo.history import PastTable
from tables.floor.kinds import Sender
from tables.floor.patrons import markers, register
from tables.floor.patrons.seats import SeatChanged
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
    patron = regular(table, table.table)
    table.sign_in(table.crew.dealers[0])
    table.enter(SeatChanged(1, patron.pk), table.device)
    table.buy_in(300, seat=1)
    if (table.table, days_ago) == ("BJ4", 2):
        markers.issue(table.table, patron, 1000_00, table.supervisor, table.clock)
        table.tray -= 1000
    if (table.table, days_ago) == ("BJ1", 1):
        guest = register.save(Patron(description="Grey coat, glasses"), Sender(), table.clock)
        table.enter(SeatChanged(3, guest.pk), table.device)
        table.buy_in(2500, seat=3)


def regular(table: PastTable, of: str) -> Patron:
    """Return the regular of one of the blackjack tables, who is registered at their first visit."""
    card, name = REGULARS[of]
    new = Patron(card=card, name=name, document="Passport, seen", credit_limit=5000_00)
    return Patron.with_card(card) or register.save(new, Sender(), table.clock)
