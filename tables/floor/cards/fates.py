"""Saying what became of a reader's card that holds the table."""

from django.utils.translation import gettext_lazy

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.blackjack.refusals import Phrase, Refusal
from tables.floor import needs
from tables.floor.cards.dealing import CardDealt, after_stands, not_the_hole_card
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.play.shoes import FromTheShoe
from tables.floor.state import Stray, TableState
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
        if self.fate == "typed" and (doubles := typed_already(state)):
            return [StraySettled("typed", each.seq) for each in doubles]
        if self.fate in ("accept", "burn", "misread", "typed") or (self.play and stray.play):
            needs.approval(
                origin, Phrase("A supervisor has to approve a change to a reader's card.")
            )
        play, typed, raw = self.play or stray.play, bool(self.play), stray.raw
        settled = StraySettled(self.fate, stray.seq)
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
            state = state._replace(typed=_after_match(state.typed, state.strays[0].play) or ())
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
        is_ruled = record.approver or record.alone
        is_lost = self.fate in ("burn", "misread") or (self.fate == "typed" and is_ruled)
        return "reader" if is_lost else None

    def worth_alone(self, state: TableState) -> int:
        """Another card could change any bet of the open round."""
        return sum(bet.amount for bet in state.open_round.round.bets) if state.open_round else 0


def typed_already(state: TableState) -> list[Stray]:
    """The first strays, as far as they are late and repeat, in order, cards that were typed."""
    typed, doubles = state.typed, []
    for stray in state.strays:
        rest = _after_match(typed, stray.play) if stray.cause == "late" else None
        if rest is None:
            break
        typed = rest
        doubles.append(stray)
    return doubles


def _after_match(typed: tuple[str, ...], card: str | None) -> tuple[str, ...] | None:
    """What was typed after the first card of this rank. One typed face down may be any."""
    for place, each in enumerate(typed):
        if card and each[0] in (card[0], FACE_DOWN.rank):
            return typed[place + 1 :]
    return None
