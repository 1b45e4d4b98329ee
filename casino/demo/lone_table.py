"""The past of the demo's restaurant table, whose croupier works alone."""

from datetime import timedelta

from casino.demo.history import PastTable, act_for
from casino.demo.players import Call
from tables.floor.cards.dealing import CardDealt
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.play.shoes import ShoeStarted
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.models import Note


def last_night(table: PastTable) -> None:
    """It leaves two counts and a void for someone to review."""
    counting = table.device._replace(alone=True, reason=Note.keep("Working alone"))
    table.sign_in(table.crew.dealers[0])
    shift = table.enter(ShiftOpened(chips=table.chips(table.tray)), counting).shift or 0
    table.buy_in(500)
    for _ in range(6):
        table.deal_round()
        table.clock += timedelta(minutes=20)
    table.enter(ShoeStarted(), table.device)
    table.enter(act_for(Call("rounds", {"bets": [{"seat": 2, "amount": "25"}]})), table.device)
    table.enter(CardDealt("Th"), table.device)
    table.enter(RulingMade("void"), table.device._replace(reason=Note.keep("A drink on the cards")))
    table.enter(ShiftClosed(chips=table.chips(table.tray)), counting)
    table.drop(shift)
