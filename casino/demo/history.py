"""The demo's past: shifts dealt straight into the book, at the times they would have been."""

from datetime import datetime, timedelta
from typing import cast

from casino.demo.players import Call, Players, State
from tables.api import play
from tables.api.answers import state_answer
from tables.api.entering import EntryView
from tables.floor import book, states
from tables.floor.acts import Act, Origin

_VIEWS: dict[str, type[EntryView]] = {
    "shoes": play.ShoeView,
    "rounds": play.RoundView,
    "actions": play.ActionView,
}


class PastTable:
    def __init__(self, table: str, device: int, supervisor: int, clock: datetime) -> None:
        self.table, self.clock = table, clock
        self.device, self.supervisor = Origin(device=device), Origin(staff=supervisor)
        self.players = Players(f"history {table}")
        self.disputed: str | None = None

    def enter(self, act: Act, origin: Origin) -> None:
        self.clock += timedelta(seconds=2.5)
        book.insist(self.table, act, origin, self.clock)

    def sign_in(self, dealer: int) -> None:
        self.enter(Act("dealer", {"dealer": dealer}), self.device._replace(staff=dealer))

    def deal_shift(self, opens: datetime, dealers: list[int], rounds_each: int) -> None:
        self.clock = opens
        self.enter(Act("shift-open", {}), self.supervisor)
        for dealer in dealers:
            self.sign_in(dealer)
            for _ in range(rounds_each):
                self.deal_round()
                self.clock += timedelta(minutes=4)
        if self.table == "BJ3":
            self.disputed = self.deal_with_a_slip()
        self.enter(Act("shift-close", {}), self.supervisor)

    def deal_with_a_slip(self) -> str:
        """A mistyped card is corrected, and seat 3 is not insured against the blackjack."""
        self.enter(Act("shoe", {}), self.device)
        bets = [{"seat": 1, "amount": "25"}, {"seat": 3, "amount": "100"}]
        self.enter(_act(Call("rounds", {"bets": bets})), self.device)
        steps = [("card", card) for card in ("9h", "Td", "As", "6c", "Qd", "??")]
        steps += [
            ("correction", "replace@4=9c"),
            ("action", "insure:1"),
            ("action", "close-insurance"),
        ]
        for kind, word in [*steps, ("card", "Kh")]:
            self.enter(Act(kind, {"play": word}), self.device)
        self.players = Players(f"history {self.table} again")  # whose shoe this one was not
        return str(states.last_known(self.table).position["round"])

    def deal_round(self) -> None:
        while True:
            call = self.players.next_call(cast(State, state_answer(states.last_known(self.table))))
            self.enter(_act(call), self.device)
            if call.route != "shoes" and not states.last_known(self.table).open_round:
                return


def _act(call: Call) -> Act:
    if call.route == "cards":
        return Act("card", {"play": call.body["card"]})
    view = _VIEWS[call.route]()
    form = view.serializer_class(data=call.body)
    form.is_valid(raise_exception=True)
    return view.act(form.validated_data)
