"""A supervisor's estimate of a patron's play, at a table where no bet is entered."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.spots import MAIN
from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.models import Game
from tables.records.envelope import Record
from tables.records.payloads import Amount
from tables.wording.money import text_money
from tables.wording.steps import place


class PatronRated(TablePayload):
    """A visit's average bet from now on. Its first holds from the start of the visit."""

    kind = "rating"

    seat: int
    average_bet: Amount
    spot: str = MAIN
    whole_visit: bool = False  # it replaces the visit's earlier ones
    # The check adds these, so that a later change to the game leaves the rating as it was.
    patron_id: int = 0
    edge: Amount = "0"  # in percent
    rounds_an_hour: int = 0

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if state.setup.game is None:
            raise Refusal("rated-exactly", "Patrons at this table are rated from their real bets.")
        preconditions.open_shift(state)
        seated = preconditions.seated(state, self.seat, self.spot)
        if seated.excluded:
            raise preconditions.turned_away()
        game = Game.objects.get(pk=state.setup.game)
        terms = {"edge": f"{game.edge:.2f}", "rounds_an_hour": game.rounds_an_hour}
        return [replace(self, patron_id=seated.patron, **terms)]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def sentence(self) -> str:
        message = _("{seat}: an average bet of {amount}")
        return message.format(seat=place(self.seat, self.spot), amount=text_money(self.average_bet))
