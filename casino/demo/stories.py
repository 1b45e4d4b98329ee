"""What people in the demo have told one another, so that its inbox has more than figures."""

from audit.patrons.events import PatronNoted, WatchSet
from casino.demo.history import PastTable
from tables.floor import book
from tables.floor.shifts.help import IncidentLogged
from tables.models import Note, Patron


def last_night(table: PastTable) -> None:
    if table.table == "BJ1":
        table.enter(IncidentLogged("age-refusal"), table.device)


def put_a_watch_on(table: PastTable, guest: Patron) -> None:
    """Have the supervisor note the guest, so that the pit is told when they next sit down."""
    noted = PatronNoted(guest.pk, Note.keep("Bets jump from 25 to 200 late in the shoe."))
    watched = WatchSet(guest.pk, watched=True, note=Note.keep("Flat bet only"))
    for about, event in ("notes", noted), ("watch", watched):
        book.enter_at_house(event, table.supervisor, f"{about}-{guest.pk}", table.clock)
