"""How much money a correction or a ruling could have moved, seat by seat.

A dealer who changes the record to match what they paid leaves the tray even, so the change itself
has to be weighed. Each part counts whichever side it favours.
"""

from collections import Counter

from tables.blackjack.cards import Card
from tables.blackjack.felt import Hand
from tables.blackjack.round import Round


def worth(before: Round, after: Round) -> dict[int, int]:
    """The change in net, plus that in stake, plus the stake of each undecided hand that changed."""
    old_nets, new_nets = Counter(before.nets()), Counter(after.nets())
    old_stakes, new_stakes = _stakes(before), _stakes(after)
    by_seat = {
        seat: abs(new_nets[seat] - old_nets[seat])
        + abs(new_stakes[seat] - old_stakes[seat])
        + _undecided_and_changed(before, after, seat)
        for seat in sorted({*old_nets, *new_nets})
    }
    return {seat: amount for seat, amount in by_seat.items() if amount}


def _stakes(round: Round) -> Counter[int]:
    felt, stakes = round.felt, Counter[int]()
    for hand in felt.hands:
        stakes[hand.seat] += sum(wager.stake for wager in hand.wagers)
    for bet in (*felt.insurance, *felt.side_bets):
        stakes[bet.seat] += bet.amount
    return stakes


def _undecided_and_changed(before: Round, after: Round, seat: int) -> int:
    """A hand whose result is still to come is worth more with a better card or decision.

    So is every such hand if the dealer's own cards have changed.
    """
    # A wager that has won or lost, before or after, is weighed by its net.
    weighed = {line.wager for round in (before, after) for line in round.payouts() if line.net}
    still_pushes = {line.wager for line in before.payouts()} & {x.wager for x in after.payouts()}
    dealer_changed = _faces(before.felt.dealer) != _faces(after.felt.dealer)
    hands = zip(before.felt.hands_of(seat), after.felt.hands_of(seat), strict=False)
    return sum(
        wager.stake
        for number, (old, new) in enumerate(hands, start=1)
        if dealer_changed or _as_played(old) != _as_played(new)
        for wager in old.wagers
        if (seat, wager.spot, number) not in weighed | still_pushes
    )


def _as_played(hand: Hand) -> tuple[object, ...]:
    return _faces(hand.cards), hand.standing, hand.doubled


def _faces(cards: tuple[Card, ...]) -> list[int]:
    """A king for a queen, or one suit for another, changes nothing that a hand is worth."""
    return [card.points for card in cards]
