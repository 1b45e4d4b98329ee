"""A supervisor's ruling on cards or chips that are wrong on the felt itself."""

from tables.blackjack import corrections
from tables.blackjack.notation import parse_step
from tables.errors import Phrase, Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.round_changes import RoundChange
from tables.floor.play.rounds import at_the_table
from tables.floor.play.shoes import CardBurned, CardHeld, SetAside
from tables.floor.state import TableState
from tables.records.envelope import Record

_NEW_CARDS = ("reshuffle", "shoe-changed")
_SET_ASIDE: dict[str, type[SetAside]] = {"burn": CardBurned, "hold": CardHeld}


class RulingMade(RoundChange):
    kind = "ruling"

    def check_round(self, state: TableState, sender: Sender) -> list[TablePayload]:
        name, ruled = self.play.partition("=")[0], list[TablePayload]([self])
        if name == "shoe-changed" and state.open_round:  # like any new shoe, the dealer's to say
            return ruled
        if name in _SET_ASIDE and not (state.open_round or (state.current and state.on_felt)):
            preconditions.ready(state, but="no-dealer")
            ruled = [_SET_ASIDE[name](self.play)]
        elif name in _NEW_CARDS and not state.open_round:
            raise Refusal("no-round", "No round is open. Start a new shoe instead.")
        else:
            step = parse_step(self.play, state.setup.decimals)
            for bet in corrections.after(preconditions.last_round(state).round, step).round.bets:
                at_the_table(state, bet)
        preconditions.approval(sender, Phrase("A ruling is a supervisor's to make."))
        return ruled

    def effect(self, state: TableState, record: Record) -> TableState:
        after = super().effect(state, record)
        return after._replace(cut=False, tags=()) if self.play in _NEW_CARDS else after

    def exception(self, record: Record) -> str:
        return next((word for word in ("void", "mispay") if self.play.startswith(word)), "ruling")
