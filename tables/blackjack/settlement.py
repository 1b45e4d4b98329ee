"""What each wager wins or loses, worked out from the felt alone."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from tables.blackjack.cards import count
from tables.blackjack.felt import Felt, Hand, Stage, Standing, Wager
from tables.blackjack.money import format_amount, format_exact
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import NO_LINE, known_line
from tables.blackjack.spots import SIDES, TIP, Bet, kind_of

KINDS = ("main", "insurance", "even-money")
EXTRA_KINDS = ("behind", TIP, *SIDES)  # which most tables do not offer
ADJUSTMENTS = ("as-paid", "paid-before-void", "mispay")  # money that the rules did not move


class Payout(NamedTuple):
    """One decided wager, from the player's side."""

    seat: int
    spot: str
    kind: str
    hand: int | None  # insurance and side bets belong to the seat, not to a hand
    stake: int
    reason: str
    net: int
    exact: Fraction | None = None  # the net before chip rounding, where that changed it

    @property
    def wager(self) -> tuple[int, str, int | None]:
        return self.seat, self.spot, self.hand

    @property
    def by_the_rules(self) -> bool:
        return self.kind not in ADJUSTMENTS and self.reason != "void"

    @property
    def outcome(self) -> str:
        if self.reason == "void":
            return "void"
        return "win" if self.net > 0 else "lose" if self.net < 0 else "push"

    def as_data(self, decimals: int) -> dict[str, object]:
        net = format_amount(self.net, decimals)
        return {
            "seat": self.seat,
            "spot": self.spot,
            "kind": self.kind,
            "hand": self.hand,
            "stake": format_amount(self.stake, decimals),
            "outcome": self.outcome,
            "reason": self.reason,
            "net": net,
            "exact": net if self.exact is None else format_exact(self.exact, decimals),
        }


def hand_win(payouts: Iterable[Payout]) -> int:
    """Return what the house took less what it paid, by the rules."""
    return -sum(payout.net for payout in payouts if payout.by_the_rules)


class _Result(NamedTuple):
    reason: str
    net: int
    exact: Fraction | None = None


def decided(felt: Felt) -> list[Payout]:
    sides = [side_bet(felt, bet) for bet in felt.side_bets]
    return [payout for payout in (*sides, *_payouts(felt)) if payout]


def all_decided(felt: Felt) -> bool:
    """Return whether every wager but the side bets, which the deal decides, has its result."""
    return all(_payouts(felt))


def _payouts(felt: Felt) -> Iterator[Payout | None]:
    """Yield a payout for every wager, or None for one that still depends on a card."""
    for bet in felt.insurance:
        yield _insurance(felt, bet)
    for index, hand in enumerate(felt.hands):
        for wager in hand.wagers:
            result = _result(felt, index, wager)
            if result is None:
                yield None
                continue
            kind = "even-money" if wager.even_money else kind_of(wager.spot)
            number = felt.hand_number(index) if hand.split else 1
            yield Payout(hand.seat, wager.spot, kind, number, wager.stake, *result)


def side_bet(felt: Felt, bet: Bet) -> Payout | None:
    pays, cards = felt.rules.pay_table(bet.spot), felt.cards_for(bet)
    if felt.hands_of(bet.seat)[0].standing is Standing.VOID:
        result = _Result("void", 0)
    elif not cards or (line := known_line(bet.spot, cards, pays)) is None:
        return None
    elif line == NO_LINE:
        result = _Result(line, -bet.amount)
    else:
        result = _at_odds(line, bet.amount, dict(pays)[line], felt.rules)
    return Payout(bet.seat, bet.spot, bet.spot, None, bet.amount, *result)


def _insurance(felt: Felt, bet: Bet) -> Payout | None:
    if felt.hands_of(bet.seat)[0].standing is Standing.VOID:
        result = _Result("void", 0)
    elif felt.dealer_blackjack is None:
        return None
    elif felt.dealer_blackjack:
        result = _Result("dealer-blackjack", 2 * bet.amount)
    else:
        result = _Result("no-dealer-blackjack", -bet.amount)
    return Payout(bet.seat, bet.spot, "insurance", None, bet.amount, *result)


def _result(felt: Felt, index: int, wager: Wager) -> _Result | None:
    hand = felt.hands[index]
    match hand.standing:
        case Standing.VOID:
            return _Result("void", 0)
        case Standing.NATURAL:
            return _natural(felt, wager)
        case Standing.TRIPLE_SEVEN:
            return _Result("triple-seven", wager.stake)
        case Standing.SURRENDERED:
            return _surrendered(felt, wager)
    if felt.dealer_blackjack:
        return _against_blackjack(felt, index, wager)
    if hand.standing is Standing.BUST:
        may_be_spared = felt.dealer_blackjack is None and _taken(felt, index, wager) < wager.stake
        return None if may_be_spared else _Result("bust", -wager.stake)
    return _showdown(felt, hand, wager) if felt.stage is Stage.OVER else None


def _natural(felt: Felt, wager: Wager) -> _Result | None:
    if wager.even_money:
        return _Result("even-money", wager.bet)
    if felt.dealer_blackjack is None:
        return None
    if felt.dealer_blackjack:
        return _Result("both-blackjack", 0)
    return _at_odds("blackjack", wager.bet, felt.rules.blackjack_pays, felt.rules)


def _at_odds(reason: str, stake: int, odds: tuple[int, int], rules: Rules) -> _Result:
    exact = stake * Fraction(*odds)
    paid = _in_chips(exact, rules)
    return _Result(reason, paid, None if paid == exact else exact)


def _surrendered(felt: Felt, wager: Wager) -> _Result | None:
    if felt.rules.surrender == "late":
        if felt.dealer_blackjack is None:
            return None
        if felt.dealer_blackjack:
            return _Result("dealer-blackjack", -wager.bet)
    half = Fraction(wager.bet, 2)
    refund = _in_chips(half, felt.rules)
    return _Result("surrender", refund - wager.bet, None if refund == half else -half)


def _against_blackjack(felt: Felt, index: int, wager: Wager) -> _Result:
    hand = felt.hands[index]
    if felt.rules.split_21_pushes_blackjack and hand.total == 21 and len(hand.cards) == 2:
        return _Result("split-21", 0)
    taken = _taken(felt, index, wager)
    if taken < wager.stake:
        return _Result("original-bet-only", -taken)
    return _Result("bust" if hand.standing is Standing.BUST else "dealer-blackjack", -taken)


def _taken(felt: Felt, index: int, wager: Wager) -> int:
    """Return how much of this stake a dealer's blackjack takes.

    Where only the original bet is lost, one hand has to bear it. Under `original` that is the
    first bust hand if there is one, whose bet the dealer can then collect at once.
    """
    takes, hand = felt.rules.dealer_blackjack_takes, felt.hands[index]
    if takes == "all" or (takes == "busted-plus-one" and hand.standing is Standing.BUST):
        return wager.stake
    own = [p for p, h in enumerate(felt.hands) if h.seat == hand.seat and h.wager(wager.spot)]
    bust = [place for place in own if felt.hands[place].standing is Standing.BUST]
    bearers = (bust or own) if takes == "original" else [p for p in own if p not in bust]
    return wager.bet if index == bearers[0] else 0


def _showdown(felt: Felt, hand: Hand, wager: Wager) -> _Result:
    dealer, _ = count(felt.dealer)
    if dealer > 21:
        return _Result("dealer-bust", wager.stake)
    if hand.total > dealer:
        return _Result("higher", wager.stake)
    if hand.total < dealer:
        return _Result("lower", -wager.stake)
    if dealer in felt.rules.dealer_wins_ties:
        return _Result("dealer-wins-tie", -wager.stake)
    return _Result("tie", 0)


def _in_chips(amount: Fraction, rules: Rules) -> int:
    chips = amount / rules.smallest_chip
    return (ceil(chips) if rules.rounding == "up" else floor(chips)) * rules.smallest_chip
