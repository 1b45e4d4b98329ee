"""The demo's counter and its short shoe. Nothing marks them: the survey has to find them."""

from typing import Any

from casino.demo import stories
from casino.demo.history import PastTable
from casino.demo.players import Players, State
from tables.floor import states
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.patrons.seats import SeatChanged
from tables.floor.play.shoes import ShoeStarted
from tables.models import Patron

_MISSING = [rank + suit for rank in "TJQK" for suit in "shdc"] * 2  # a third of the tens


class Counter(Players):
    """Seat 2 keeps the high-low count, and bets from 1 to 8 units by it. Seat 5 bets flat."""

    def _bets(self, state: State) -> list[dict[str, Any]]:
        running = sum((card[0] in "TJQKA") - (card[0] in "23456") for card in self._shoe)
        units = max(1, min(8, 2 * (int(running * 52 / len(self._shoe)) - 1)))
        return [{"seat": 2, "amount": str(25 * units)}, {"seat": 5, "amount": "10"}]


def plant(table: PastTable, days_ago: int) -> None:
    if (table.table, days_ago) == ("BJ3", 2):
        _deal(table, Players("short shoe", _MISSING), shoes=2)
    if (table.table, days_ago) == ("BJ5", 2):
        guest = register.save(Patron(description="Blue cap, seat 2"), Sender(), table.clock)
        table.enter(SeatChanged(2, guest.pk), table.device)
        _deal(table, Counter("counter 2"), shoes=4)
        stories.put_a_watch_on(table, guest)


def _deal(table: PastTable, players: Players, shoes: int) -> None:
    """Deal whole shoes to these players, from a new set of cards."""
    usual, table.players = table.players, players
    state = table.enter(ShoeStarted(new_cards=True), table.device)
    while players.shoes < shoes or not (state.shoe and state.shoe.is_spent(state.dealt_by.rules)):
        table.deal_round()
        state = states.last_known(table.table)
    table.enter(ShoeStarted(new_cards=True), table.device)
    table.players = usual
    usual.shuffle({"rules": state.dealt_by.name})
