"""A supervisor's estimate of a patron's play, at a table where no bet is entered."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.spots import MAIN
from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.patrons.seats import SeatChanged
from tables.floor.state import Seated, TableState
from tables.floor.tray.ledger import Ledger
from tables.models import Game
from tables.records.envelope import Record, decode
from tables.records.payloads import Amount
from tables.trail import reader
from tables.wording.money import text_money
from tables.wording.steps import place

WRITTEN_UP_WITHIN = timedelta(hours=48)  # of the visit's start


class PatronRated(TablePayload):
    """A visit's average bet from now on. Its first holds from the start of the visit."""

    kind = "rating"

    seat: int
    average_bet: Amount
    spot: str = MAIN
    whole_visit: bool = False  # it replaces the visit's earlier ones
    visit: int | None = None  # the seq that began it, if it is not that of whoever sits there now
    # The check adds these, so that a later change to the game leaves the rating as it was.
    patron_id: int = 0
    edge: Amount = "0"  # in percent
    rounds_an_hour: int = 0

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if self.visit is None:
            game = _game(state.setup.game)
            preconditions.open_shift(state)
            seated = preconditions.seated(state, self.seat, self.spot)
        else:
            seated, game = _earlier(state.table, self.visit, sender.received or timezone.now())
        if seated.excluded:
            raise preconditions.turned_away()
        rated = replace(
            self,
            seat=seated.seat,
            spot=seated.spot,
            whole_visit=self.whole_visit or self.visit is not None,
            patron_id=seated.patron,
            edge=f"{game.edge:.2f}",
            rounds_an_hour=game.rounds_an_hour,
        )
        return [rated]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def sentence(self) -> str:
        message = _("{seat}: an average bet of {amount}")
        return message.format(seat=place(self.seat, self.spot), amount=text_money(self.average_bet))


def _game(name: str | None) -> Game:
    if name is None:
        raise Refusal("rated-exactly", "Patrons at this table are rated from their real bets.")
    return Game.objects.get(pk=name)


def _earlier(table: str, seq: int, now: datetime) -> tuple[Seated, Game]:
    """Return who sat down with an event, and the game that the table had then."""
    for record in (decode(row.body) for row in reader.rows(table, seq, seq)):
        is_recent = record.kind == SeatChanged.kind and now - record.moment < WRITTEN_UP_WITHIN
        if is_recent and (sat := SeatChanged.of(record)).patron_id:
            seated = Seated(sat.seat, sat.spot, sat.patron_id, sat.excluded)
            return seated, _game(Ledger.of(record.shift or 0).game)
    raise Refusal("no-such-visit", "This table has had no such visit in the last two days.")
