"""Finding a stake that was added after a later card had been seen and then taken back."""

from collections.abc import Iterable
from typing import NamedTuple

from tables.blackjack.corrections import puts_card
from tables.blackjack.felt import Felt
from tables.blackjack.round import Round


class Known(NamedTuple):
    cards: int = 0  # the most that the record has held
    stakes: frozenset[str] = frozenset()  # those that a card has been dealt to

    @classmethod
    def of(cls, drafts: Iterable[Round]) -> "Known":
        """Return what a table knows from the earlier forms of a round's record."""
        known = cls()
        for draft in drafts:
            cards = sum(map(puts_card, draft.entries))
            known = cls(max(known.cards, cards), known.stakes | _staked_before(cards, draft))
        return known


def adds_stake(drafts: Iterable[Round], before: Round, after: Round) -> bool:
    """Return whether a step puts a new double, split or insurance before a card already seen."""
    known = Known.of([*drafts, before])
    allowed = known.stakes | _staked_before(known.cards, before)
    return not _staked_before(known.cards, after) <= allowed


def _staked_before(card: int, round: Round) -> set[str]:
    """Return the doubles, splits and insurance that came before the card of this number."""
    again = round.afresh(round.bets)
    for entry, mark in zip(round.entries, round.marks, strict=True):
        card -= puts_card(entry)
        if card <= 0:
            break
        again.carry_out(entry, mark)
    return _added(again.felt)


def _added(felt: Felt) -> set[str]:
    """Return a name for each double, split and insurance, as the tablet's copy names them."""
    added = {f"insure {bet.seat} {bet.spot} {bet.amount}" for bet in felt.insurance}
    for index, hand in enumerate(felt.hands):
        number = felt.hand_number(index)
        for wager in hand.wagers:
            if number > 1:
                added.add(f"split {hand.seat} {wager.spot} {number}")
            if wager.double:
                added.add(f"double {hand.seat} {wager.spot} {number} {wager.double}")
    return added
