"""The demo's past: shifts dealt straight into the book, at the times they would have been.

A table here keeps its own tray and cash box, from what the players were paid.
"""

from datetime import datetime, timedelta
from decimal import Decimal
from random import Random
from typing import NamedTuple, cast

from casino.demo.players import Call, Players, State
from tables.api import play
from tables.api.answers import state_answer
from tables.api.posting import TablePostView
from tables.floor import book, states
from tables.floor.cards.dealing import CardDealt
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.play.rounds import ActionTaken
from tables.floor.play.shoes import ShoeStarted
from tables.floor.shifts.working import DealerChanged, ShiftClosed, ShiftOpened
from tables.floor.state import TableState
from tables.floor.tray import slips
from tables.floor.tray.cash import BoughtIn, DropCounted
from tables.floor.tray.counts import TrayCounted, WithChips
from tables.models import Note, Staff
from tables.records.envelope import Data, Link
from tables.trail import writer

FLOAT = Decimal(20_000)
MOST_UNNAMED = 1900  # of a day's buy-ins at one table. From 2,000 they would open a cash case
_ENTRY = timedelta(seconds=2.5)  # from one tap to the next
_VIEWS: dict[str, type[TablePostView]] = {
    "shoes": play.ShoeView,
    "rounds": play.RoundView,
    "actions": play.ActionView,
}


class Crew(NamedTuple):
    supervisor: int
    cashier: int
    dealers: list[int]

    @classmethod
    def of(cls, table: str) -> "Crew":
        """Return the demo's staff at a table. Its dealer is its own, if it has one."""
        own = f"dealer-{table.lower()}"
        wanted = own, "dealer", "relief", "supervisor", "cashier"
        ids = dict(Staff.objects.filter(username__in=wanted).values_list("username", "id"))
        return cls(ids["supervisor"], ids["cashier"], [ids.get(own, ids["dealer"]), ids["relief"]])


class PastTable:
    def __init__(self, table: str, device: int, crew: Crew, clock: datetime) -> None:
        self.table, self.crew, self.clock = table, crew, clock
        self.device, self.supervisor = Sender(device=device), Sender(staff=crew.supervisor)
        self.players, self.random = Players(f"history {table}"), Random(table)
        self.tray, self.box = FLOAT, Decimal(0)

    def enter(self, act: TablePayload, sender: Sender) -> TableState:
        self.clock += _ENTRY
        return book.enter_or_raise(self.table, act, sender, self.clock)

    def sign_in(self, dealer: int) -> None:
        self.enter(DealerChanged(dealer), self.device._replace(staff=dealer))

    def chips(self, amount: Decimal) -> Data:
        """Make up an amount mostly in chips of 100, as a real tray has."""
        chips = {}
        for chip in states.last_known(self.table).setup.data["chips"][2:]:
            count, amount = divmod(amount, Decimal(chip["value"]))
            chips[chip["value"]] = int(count)
        return {value: count for value, count in chips.items() if count}

    def open_shift(self) -> int:
        return self.count(ShiftOpened)

    def close_shift(self) -> int:
        return self.count(ShiftClosed)

    def count(self, kind: type[WithChips]) -> int:
        """Count the tray with a second person, and return the shift."""
        shift = states.last_known(self.table).shift
        both = self.supervisor._replace(approver=self.crew.dealers[0])
        return self.enter(kind(chips=self.chips(self.tray)), both).shift or shift or 0

    def buy_in(self, amount: int, paid_with: str = "cash", seat: int | None = None) -> None:
        self.enter(BoughtIn(str(amount), paid_with, seat), self.device)
        self.tray -= amount
        self.box += amount if paid_with == "cash" else 0

    def slip(self, type: str, amount: int) -> None:
        chips = self.chips(Decimal(amount))
        issued = slips.issue(self.table, type, chips, self.supervisor, self.clock).record
        number = slips.SlipIssued.of(issued).number
        self.enter(slips.SlipConfirmed(number), Sender(self.crew.cashier))
        self.tray += amount if type == "fill" else -amount

    def drop(self, *shifts: int) -> None:
        self.enter(DropCounted(list(shifts), str(self.box)), Sender(self.crew.cashier))
        self.box = Decimal(0)

    def work(self, rounds_each: int, idle: timedelta) -> None:
        """Have each dealer deal a few rounds and then stand idle, with a count between them."""
        unnamed = MOST_UNNAMED
        for turn, dealer in enumerate(self.crew.dealers):
            if turn:
                self.count(TrayCounted)
            self.sign_in(dealer)
            for _ in range(rounds_each):
                if self.random.random() < 0.5:
                    paid_with = self.random.choice(["cash"] * 6 + ["voucher", "cashless"])
                    if (amount := self.random.choice([100, 200, 300, 500])) <= unnamed:
                        self.buy_in(amount, paid_with)
                        unnamed -= amount
                self.deal_round()
                self.clock += timedelta(seconds=24)
            self.clock += idle
            self.restore_tray()

    def restore_tray(self) -> None:
        """Ask for a fill or a credit, if the tray is far from its float."""
        if abs(short := int(FLOAT - self.tray) // 1000 * 1000) >= 2000:
            self.slip("fill" if short > 0 else "credit", abs(short))

    def deal_round(self) -> None:
        """Deal a round in memory and store it in one statement, which is several times quicker."""
        state, links = states.current(self.table), list[Link]()
        while not links or state.open_round:
            call = self.players.next_call(cast(State, state_answer(state)))
            if call.route == "shoes":
                state = self.enter(act_for(call), self.device)
                continue
            self.clock += _ENTRY
            more, (state, _record, refusal) = book.decide(
                state, act_for(call), self.device, self.clock
            )
            if refusal:
                raise refusal
            links += more
        if not writer.append(links):
            raise book.TableBusy(self.table)
        states.remember(state)
        self._pay(state)

    def deal_with_a_mistake(self) -> str:
        """Deal a round with a corrected card, in which seat 3 has no insurance."""
        steps: list[TablePayload] = [CardDealt(c) for c in ("9h", "Td", "As", "6c", "Qd", "??")]
        steps += [RoundCorrected("replace@4=9c"), ActionTaken("insure:1")]
        return self._staged(
            {1: "25", 3: "100"}, [*steps, ActionTaken("close-insurance"), CardDealt("Kh")]
        )

    def deal_with_a_raised_bet(self) -> None:
        """Deal a round whose bet is corrected upwards once a 20 shows against a 6."""
        steps: list[TablePayload] = [CardDealt(card) for card in ("Th", "6d", "Ks", "??")]
        steps += [RoundCorrected("bet:2=200.00"), ActionTaken("stand")]
        self._staged({2: "25"}, [*steps, CardDealt("Tc"), CardDealt("9s")])

    def _staged(self, bets: dict[int, str], steps: list[TablePayload]) -> str:
        """Deal a round from a shoe of its own, and return its id."""
        self.enter(ShoeStarted(), self.device)
        placed = [{"seat": seat, "amount": amount} for seat, amount in bets.items()]
        state = self.enter(act_for(Call("rounds", {"bets": placed})), self.device)
        for step in steps:
            is_stake = isinstance(step, RoundCorrected) and step.play.startswith("bet:")
            state = self.enter(step, self._approved() if is_stake else self.device)
        self._pay(state)
        self.players = Players(f"history {self.table} again")  # whose shoe this one was not
        return str(state.position["round"])

    def _approved(self) -> Sender:
        reason = Note.keep("The player says that the bet was larger")
        return self.device._replace(approver=self.crew.supervisor, reason=reason)

    def _pay(self, state: TableState) -> None:
        seats = cast(State, state_answer(state))["round"]["seats"]
        self.tray -= sum(Decimal(seat["net"]) for seat in seats)


def act_for(call: Call) -> TablePayload:
    if call.route == "cards":
        return CardDealt(call.body["card"])
    view = _VIEWS[call.route]()
    form = view.serializer_class(data=call.body)
    form.is_valid(raise_exception=True)
    return view.payload(form.validated_data)
