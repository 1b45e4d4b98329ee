"""What a round needs next, and how to say that to the dealer."""

from typing import NamedTuple

from tables.blackjack import choices, suits
from tables.blackjack.cards import RANKS, count, parse_card
from tables.blackjack.entries import Action
from tables.blackjack.felt import A_HANDS_TURN, TURNING, Felt, Stage
from tables.blackjack.round import HOLE, UP, Round
from tables.errors import Phrase

_RANK_CARDS = {rank: parse_card(rank) for rank in RANKS}


class Next(NamedTuple):
    expects: str
    prompt: Phrase
    seat: int | None = None  # None where the next card is the dealer's
    hand: int | None = None
    actions: tuple[Action, ...] = ()
    # By the order of play alone. What the shoe has run out of is not for the floor to know.
    ranks: tuple[str, ...] = ()
    face_down: bool = False
    suit: suits.Wanted | None = None  # beside whatever else is expected


def next_of(round: Round) -> Next:
    felt = round.felt
    index = _hand_in_turn(round)
    asks = felt.stage in (Stage.INSURANCE, Stage.PEEK, Stage.DECISION)
    expects, suit = felt.stage.value if asks else "card", next(iter(suits.wanted(felt)), None)
    if felt.stage in (Stage.SUIT, Stage.OVER):
        expects = "suit" if suit else "bets"
    return Next(
        expects=expects,
        prompt=_suit_prompt(felt, suit) if suit else _prompt(round, index),
        seat=None if index is None else felt.hands[index].seat,
        hand=None if index is None else felt.hand_number(index),
        actions=tuple(choices.offered(felt)),
        ranks=_ranks(round),
        face_down=round.wants_hole_card,
        suit=suit,
    )


def _ranks(round: Round) -> tuple[str, ...]:
    ranks = round.rules.ranks
    if round.felt.stage in TURNING:
        return tuple(rank for rank in ranks if not round.misplaced(_RANK_CARDS[rank]))
    if round.misplaced(_RANK_CARDS["A"]):  # at every other stage one rank is as good as another
        return ()
    return (round.shoe.held,) if round.shoe.held else ranks


def _hand_in_turn(round: Round) -> int | None:
    if round.felt.stage is Stage.DEAL:
        return None if round.deal[0] in (UP, HOLE) else round.deal[0]
    return round.felt.turn if round.felt.stage in A_HANDS_TURN else None


def _prompt(round: Round, index: int | None) -> Phrase:
    felt = round.felt
    if index is not None:
        return _seat_prompt(felt, index)
    match felt.stage:
        case Stage.OVER if round.is_void:
            return Phrase("The round is void")
        case Stage.OVER if round.closing is not None:
            return Phrase("Closed as paid")
        case Stage.DEAL if round.wants_hole_card:
            return Phrase("Hole card, face down")
        case Stage.DEAL:
            return Phrase("Dealer's up card")
        case Stage.INSURANCE:
            return Phrase("Offer insurance")
        case Stage.PEEK:
            return Phrase("Check the hole card")
        case Stage.REVEAL:
            return Phrase("Turn the hole card")
        case Stage.DEALER if felt.wants_early_card:
            return Phrase("Dealer's second card")
    return _dealer_prompt(felt)


def _suit_prompt(felt: Felt, suit: suits.Wanted) -> Phrase:
    rank = suit.rank.replace("T", "10")
    if suit.seat is None:
        return Phrase("Which suit is the dealer's {rank}?", rank=rank)
    if len(felt.hands_of(suit.seat)) > 1:
        where = {"seat": suit.seat, "hand": suit.hand}
        return Phrase("Which suit is the {rank} on seat {seat}, hand {hand}?", rank=rank, **where)
    return Phrase("Which suit is the {rank} on seat {seat}?", rank=rank, seat=suit.seat)


def _seat_prompt(felt: Felt, index: int) -> Phrase:
    hand = felt.hands[index]
    values = {"seat": hand.seat, "hand": felt.hand_number(index), "total": hand.total}
    if felt.stage is not Stage.DECISION:
        if hand.split:
            return Phrase("Card to seat {seat}, hand {hand}", **values)
        return Phrase("Card to seat {seat}", **values)
    if hand.split and hand.soft:
        return Phrase("Seat {seat}, hand {hand} has soft {total}", **values)
    if hand.split:
        return Phrase("Seat {seat}, hand {hand} has {total}", **values)
    if hand.soft:
        return Phrase("Seat {seat} has soft {total}", **values)
    return Phrase("Seat {seat} has {total}", **values)


def _dealer_prompt(felt: Felt) -> Phrase:
    total, soft = count(felt.dealer)
    if felt.stage is Stage.DEALER:
        if soft and len(felt.dealer) > 1:
            return Phrase("Draw on soft {total}", total=total)
        return Phrase("Draw on {total}", total=total)
    if felt.dealer_blackjack:
        return Phrase("Dealer has blackjack")
    if total == 22 and felt.rules.dealer_22_pushes:
        return Phrase("Dealer has 22: standing hands push")
    if total > 21:
        return Phrase("Dealer busts with {total}", total=total)
    if total >= 17:
        return Phrase("Stand on {total}", total=total)
    return Phrase("No hand is left: do not draw")
