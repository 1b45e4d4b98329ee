"""What corrections and rulings share: which round they change, and how much money that moves."""

from abc import abstractmethod

from msgspec.structs import replace

from tables.blackjack import corrections
from tables.blackjack.notation import parse_step
from tables.blackjack.worth import worth
from tables.errors import Refusal
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import RoundPayload
from tables.floor.play.shoes import FromTheShoe
from tables.floor.state import BeganTooLate, TableState
from tables.models import Policy
from tables.records.envelope import Data, Record, Unreadable
from tables.records.payloads import Amount
from tables.wording.money import from_stored, stored
from tables.wording.steps import notation_in_words


class RoundChange(FromTheShoe, RoundPayload):
    play: str
    round: str | None = None  # the one before the current round, if it is that which is corrected
    worth: dict[str, Amount] | None = None  # by seat. None in old events, which were not weighed
    # The worth is the whole round's so far. In old events it is that of this one step.
    by_round: bool = False
    threshold: Amount | None = None  # the house's, for the worth of a shift's changes to one seat

    @abstractmethod
    def check_round(self, state: TableState, sender: Sender) -> list[TablePayload]:
        """Do the work of `check`, given a state whose current round is the one to change."""

    def addressed(self, state: TableState, sender: Sender) -> TablePayload:
        named = self.round or (sender.at or {}).get("round")
        if state.previous and state.previous.id == named:
            return replace(self, round=named)
        return replace(self, round=None) if state.current and state.current.id == named else self

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if self.round is None:
            return self.check_round(state, sender)
        then = state_to_change(state, self.round)
        events = self.check_round(then, sender)
        if then.current is None or state.open_round is None:
            return events
        step = parse_step(self.play, state.setup.decimals)
        if corrections.after(then.current.round, step).round.is_over:
            return events
        # Two rounds cannot be open at once, so the new one's bets go back for now.
        return [TablePayload.parse("ruling", {"play": "void"}), *events]

    def is_at(self, at: Data, state: TableState) -> bool:
        return super().is_at(at, state) or (
            self.round is not None and super().is_at(at, state_to_change(state, self.round))
        )

    def effect(self, state: TableState, record: Record) -> TableState:
        if self.round is None:
            return super().effect(state, record)
        if state.previous is None or state.previous.id != self.round:
            raise (
                BeganTooLate if state.began_midway else Unreadable("its round cannot be corrected")
            )
        after = super().effect(state.as_of_previous(), record)
        if after.open_round:
            return after
        current = state.current
        if current and state.on_felt and state.shoe and after.shoe:  # it counts the cards too
            round = current.round.copy()
            round.shoe = round.shoe.following(state.shoe, after.shoe)
            round.first_shoe = round.first_shoe.following(state.shoe, after.shoe)
            current = current._replace(round=round)
        return after._replace(current=current, on_felt=state.on_felt, previous=after.current)

    def completed(self, record: Record, before: TableState, after: TableState) -> Record:
        if self.round:
            before = before.as_of_previous()
            after = after.as_of_previous() if after.previous else after
        new = after.current
        by_seat = worth(new.drafts, new.round) if new else {}
        weighed = replace(
            self,
            worth={str(seat): stored(each) for seat, each in by_seat.items()},
            by_round=True,
            threshold=stored(Policy.objects.get().reviews_above),
        )
        return super().completed(record._replace(entry=weighed.as_stored()), before, after)

    def sentence(self) -> str:
        return notation_in_words(self.play)

    def worth_alone(self, state: TableState) -> int:
        return sum(self.worth_by_seat().values())

    def worth_by_seat(self) -> dict[str, int]:
        return {seat: from_stored(amount) for seat, amount in (self.worth or {}).items()}


def state_to_change(state: TableState, round: str | None) -> TableState:
    """Return the state with this round as its current one. None means the latest round."""
    if round is None or (state.current and state.current.id == round):
        return state
    if state.previous is None or state.previous.id != round:
        # Stored refusals are translated by their text, so these words have to stay.
        raise Refusal("too-late", "That round can no longer be mended. Open a dispute.")
    return state.as_of_previous()
