"""Saying what became of a reader's card that holds the table."""

from django.utils.translation import gettext_lazy

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.errors import Phrase, Refusal
from tables.floor import preconditions
from tables.floor.cards.dealing import CardDealt, after_stands, not_the_hole_card
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.play import owed
from tables.floor.play.shoes import FromTheShoe
from tables.floor.state import TableState
from tables.models.code_map import tag_of
from tables.records.envelope import Record
from tables.wording.steps import notation_in_words

_SENTENCES = {
    "deal": gettext_lazy("The reader's card is dealt"),
    "keep": gettext_lazy("The reader's card is kept as the next"),
    "accept": gettext_lazy("The reader's card is accepted"),
    "burn": gettext_lazy("The reader's card is burned"),
    "misread": gettext_lazy("The reader gave a card that was not there"),
    "typed": gettext_lazy("The reader's card had been typed already"),
    "hole": gettext_lazy("The reader's card is the hole card"),
}
FATES = tuple(_SENTENCES)


class StraySettled(FromTheShoe):
    """What became of the oldest stray card. It stores the card's face if no other event will."""

    kind = "fate"
    joins_open_round = True

    fate: str
    stray: int | None = None  # its seq
    play: str | None = None  # in an act, what the card is if the reader could not tell
    count: int | None = None  # in an act of the fate `typed`, how many the dealer was asked about
    by_order: bool = False  # `owed` says which typed card it was, and not the older rule below

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        stray = state.strays[0] if state.strays else None
        if stray is None or self.stray not in (None, stray.seq):
            raise Refusal("no-stray", "No such card from the reader is waiting.")
        if self.fate == "typed" and (doubles := owed.typed_already(state)):
            return [
                StraySettled("typed", each.seq, by_order=True) for each in doubles[: self.count]
            ]
        if self.fate in ("accept", "burn", "misread", "typed") or (self.play and stray.play):
            preconditions.approval(
                sender, Phrase("A supervisor has to approve a change to a reader's card.")
            )
        play, typed, raw = self.play or stray.play, bool(self.play), stray.raw
        settled = StraySettled(self.fate, stray.seq, by_order=self.fate == "typed")
        if self.fate in ("keep", "typed"):
            return [settled]
        if self.fate in ("burn", "misread"):
            return [StraySettled(self.fate, stray.seq, play, read=not typed, raw=raw, typed=typed)]
        if play is None:
            raise Refusal("unreadable", "The card could not be read. Say which it is.")
        return [settled, *self._dealt(state, CardDealt(play, read=not typed, raw=raw, typed=typed))]

    def _dealt(self, state: TableState, card: CardDealt) -> list[TablePayload]:
        *stands, placed = card.with_stands(state)
        if self.fate == "accept":
            if isinstance(placed, CardDealt) and card.play != str(FACE_DOWN):
                source = {"read": card.read, "raw": card.raw, "typed": card.typed}
                placed = RulingMade.from_stored({"play": f"accept-card={card.play}", **source})
        elif self.fate == "hole":
            if not state.hole_card_is_due:
                raise Refusal("no-hole-card", "The hole card is not being turned now.")
        elif recorded := state.open_round:
            not_the_hole_card(after_stands(recorded, len(stands)), recorded)
        return [*stands, placed]

    def effect(self, state: TableState, record: Record) -> TableState:
        if self.fate == "keep":
            return state._replace(strays=tuple(each._replace(kept=True) for each in state.strays))
        if self.fate == "typed" and state.strays:
            state = self._no_longer_owed(state, state.strays[0].play)
        if self.fate == "misread" and state.tags and self.raw:
            state = _without_tag(state, self.raw)
        state = state._replace(strays=state.strays[1:], call=None)
        if self.fate != "burn" or state.shoe is None:
            return state
        shoe = state.shoe.copy()
        shoe.draw(parse_card(self.play) if self.play else FACE_DOWN)
        return state._replace(shoe=shoe)

    def _no_longer_owed(self, state: TableState, card: str | None) -> TableState:
        if self.by_order:  # one that matches none was mistyped, and is taken to be the first
            return owed.after_sending(state, card) or state._replace(typed=state.typed[1:])
        ranks = (card[0], FACE_DOWN.rank) if card else ()
        matches = (place for place, each in enumerate(state.typed) if each[0] in ranks)
        rest = state.typed[next(matches, len(state.typed)) + 1 :]
        return state._replace(typed=rest, typed_earlier=0)

    def sentence(self) -> str:
        card = notation_in_words(self.play) if self.play else ""
        return f"{_SENTENCES.get(self.fate, self.fate)} {card}".strip()

    def exception(self, record: Record) -> str | None:
        is_ruled = record.approver or record.alone
        is_lost = self.fate in ("burn", "misread") or (self.fate == "typed" and is_ruled)
        return "reader" if is_lost else None

    def worth_alone(self, state: TableState) -> int:
        """Return all the bets of the open round, since another card could change any of them."""
        return sum(bet.amount for bet in state.open_round.round.bets) if state.open_round else 0


def _without_tag(state: TableState, code: str) -> TableState:
    """Forget the last reading of a tag that did not leave the shoe then, and may do so later."""
    tag, tags = tag_of(code), state.tags
    last = max((place for place, each in enumerate(tags) if each == tag), default=len(tags))
    return state._replace(tags=tags[:last] + tags[last + 1 :])
