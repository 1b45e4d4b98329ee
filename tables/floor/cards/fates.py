"""Saying what became of a reader's card that holds the table."""

from django.utils.translation import gettext_lazy

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor import needs
from tables.floor.cards.dealing import CardDealt
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.play.shoes import FromTheShoe
from tables.floor.state import TableState
from tables.records.envelope import Record
from tables.wording.steps import notation_in_words

_SENTENCES = {
    "deal": gettext_lazy("The reader's card is dealt"),
    "keep": gettext_lazy("The reader's card is kept as the next"),
    "accept": gettext_lazy("The reader's card is accepted"),
    "burn": gettext_lazy("The reader's card is burned"),
    "misread": gettext_lazy("The reader gave a card that was not there"),
}
FATES = tuple(_SENTENCES)


class StraySettled(FromTheShoe):
    """It is about the oldest stray card, and shows its face only if no other event will."""

    kind = "fate"
    joins_open_round = True

    fate: str
    stray: int | None = None  # its seq
    play: str | None = None  # in an act, what the card is if the reader could not tell

    def check(self, state: TableState, origin: Sender) -> list[TablePayload]:
        stray = state.strays[0] if state.strays else None
        if stray is None or self.stray not in (None, stray.seq):
            raise Refusal("no-stray", "No such card from the reader is waiting.")
        if self.fate in ("accept", "burn", "misread") or (self.play and stray.play):
            needs.approval(
                origin, Phrase("A supervisor has to approve a change to a reader's card.")
            )
        play, typed, raw = self.play or stray.play, bool(self.play), stray.raw
        settled = StraySettled(self.fate, stray.seq)
        if self.fate == "keep":
            return [settled]
        if self.fate in ("burn", "misread"):
            return [StraySettled(self.fate, stray.seq, play, read=not typed, raw=raw, typed=typed)]
        if play is None:
            raise Refusal("unreadable", "The card could not be read. Say which it is.")
        card = CardDealt(play, read=not typed, raw=raw, typed=typed).in_its_place(state)
        if self.fate == "accept" and isinstance(card, CardDealt) and play != str(FACE_DOWN):
            accepted = RulingMade(f"accept-card={play}", read=not typed, raw=raw, typed=typed)
            return [settled, accepted]
        return [settled, card]

    def effect(self, state: TableState, record: Record) -> TableState:
        if self.fate == "keep":
            return state._replace(strays=tuple(each._replace(kept=True) for each in state.strays))
        state = state._replace(strays=state.strays[1:], call=None)
        if self.fate != "burn" or state.shoe is None:
            return state
        shoe = state.shoe.copy()
        shoe.draw(parse_card(self.play) if self.play else FACE_DOWN)
        return state._replace(shoe=shoe)

    def sentence(self) -> str:
        card = notation_in_words(self.play) if self.play else ""
        return f"{_SENTENCES.get(self.fate, self.fate)} {card}".strip()

    def exception(self, record: Record) -> str | None:
        return "reader" if self.fate in ("burn", "misread") else None
