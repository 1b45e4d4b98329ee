"""What each wager wins or loses, worked out from the felt alone."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from tables.blackjack import claims
from tables.blackjack.cards import count
from tables.blackjack.felt import IN_PLAY, Felt, Hand, Stage, Standing, Wager
from tables.blackjack.money import format_amount, format_exact
from tables.blackjack.pay_tables import Line, Odds
from tables.blackjack.rules import Rules
from tables.blackjack.spots import OWN_SIDE_BET, SIDES, TIP, Bet, kind_of
from tables.frozen import Frozen

KINDS = ("main", "insurance", "even-money")
BONUS = "bonus"  # the kind of a bonus that is paid beside a hand's own result
EXTRA_KINDS = ("behind", TIP, *SIDES, OWN_SIDE_BET, BONUS)  # which most tables do not offer
ADJUSTMENTS = ("as-paid", "paid-before-void", "mispay")  # money that the rules did not move
PAY_TABLE = "pay-table"  # the reason for a payout by one of the house's own lines
_LOSSES = ("bust", "lower", "dealer-blackjack", "dealer-wins-tie")


class Payout(Frozen, frozen=True, gc=False, array_like=True):
    """One decided wager, from the player's side. A round's row stores its fields in this order."""

    seat: int
    spot: str
    kind: str
    hand: int | None  # insurance and side bets belong to the seat, not to a hand
    stake: int
    reason: str
    net: int
    exact: Fraction | None = None  # the net before chip rounding, where that changed it
    line: str = ""  # the house's name for the line that paid
    free: int = 0  # what the house staked beside `stake`

    @property
    def wager(self) -> tuple[int, str, int | None, bool]:
        """What tells this payout from the others of its round, whatever its result."""
        return self.seat, self.spot, self.hand, self.stake + self.free > 0

    @property
    def by_the_rules(self) -> bool:
        return self.kind not in ADJUSTMENTS and self.reason != "void"

    @property
    def outcome(self) -> str:
        if self.reason == "void":
            return "void"
        has_lost = self.net < 0 or (self.free and self.reason in _LOSSES)
        return "win" if self.net > 0 else "lose" if has_lost else "push"

    def as_data(self, decimals: int) -> dict[str, object]:
        net = format_amount(self.net, decimals)
        data: dict[str, object] = {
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
        if self.line:
            data["line"] = self.line
        if self.free:
            data["free"] = format_amount(self.free, decimals)
        return data


def hand_win(payouts: Iterable[Payout]) -> int:
    """Return what the house took less what it paid, by the rules."""
    return -sum([payout.net for payout in payouts if payout.by_the_rules])


class _Result(NamedTuple):
    reason: str
    net: int
    exact: Fraction | None = None
    line: str = ""


_VOID = _Result("void", 0)


def decided(felt: Felt) -> list[Payout]:
    """Return a payout for each wager that has its result."""
    payouts = [line for bet in felt.side_bets if (line := _side_bet(felt, bet))]
    for bet in felt.insurance:
        if line := _insurance(felt, bet):
            payouts.append(line)
    waiting = () if felt.dealer_blackjack or felt.stage is Stage.OVER else IN_PLAY
    for index, hand in enumerate(felt.hands):
        if hand.matches:
            payouts += _lasting_bonuses(felt, index)
        if hand.standing in waiting:
            continue
        number = felt.hand_number(index) if hand.split else 1
        for wager in hand.wagers:
            if result := _result(felt, index, wager):
                kind = "even-money" if wager.even_money else kind_of(wager.spot)
                bet_on = hand.seat, wager.spot, kind, number, wager.stake
                payouts.append(Payout(*bet_on, *result, wager.free))
    return payouts


def all_decided(felt: Felt) -> bool:
    """Return whether no money hangs on another card. Some may still hang on a suit."""
    for index, hand in enumerate(felt.hands):
        for wager in hand.wagers:
            if hand.standing is not Standing.BONUS and not _result(felt, index, wager):
                return False
    sides = (claims.side_bet(felt, bet) for bet in felt.side_bets if not felt.is_void(bet.seat))
    if any(claim is None or claim.reading.needs_dealer for claim in sides):
        return False
    return all(_insurance(felt, bet) for bet in felt.insurance)


def _side_bet(felt: Felt, bet: Bet) -> Payout | None:
    if felt.is_void(bet.seat):
        result = _VOID
    elif (claim := claims.side_bet(felt, bet)) and (line := claim.reading.line):
        result = _by_line(line, bet.amount, felt.rules)
    else:
        return None
    return Payout(bet.seat, bet.spot, kind_of(bet.spot), None, bet.amount, *result)


def _lasting_bonuses(felt: Felt, index: int) -> Iterator[Payout]:
    """Yield what a bonus that plays on pays each of a hand's bets. It has no stake of its own."""
    hand, claim = felt.hands[index], claims.lasting_bonus(felt, felt.hands[index])
    if claim and (line := claim.reading.line):
        for wager in hand.wagers:
            is_void = hand.standing is Standing.VOID
            result = _VOID if is_void else _by_line(line, wager.bet, felt.rules)
            yield Payout(hand.seat, wager.spot, BONUS, felt.hand_number(index), 0, *result)


def _by_line(line: Line, stake: int, rules: Rules) -> _Result:
    result = _at_odds(line.name, stake, line.pays, rules)
    return result if line.built_in else result._replace(reason=PAY_TABLE, line=line.name)


def _insurance(felt: Felt, bet: Bet) -> Payout | None:
    if felt.is_void(bet.seat):
        result = _VOID
    elif felt.dealer_blackjack is None:
        return None
    elif felt.dealer_blackjack:
        result = _Result("dealer-blackjack", 2 * bet.amount)
    else:
        result = _Result("no-dealer-blackjack", -bet.amount)
    return Payout(bet.seat, bet.spot, "insurance", None, bet.amount, *result)


def _result(felt: Felt, index: int, wager: Wager) -> _Result | None:
    hand = felt.hands[index]
    if hand.standing in IN_PLAY:
        if felt.dealer_blackjack:
            return _against_blackjack(felt, index, wager)
        return _showdown(felt, hand, wager) if felt.stage is Stage.OVER else None
    match hand.standing:
        case Standing.BUST:
            return _bust(felt, index, wager)
        case Standing.NATURAL:
            return _natural(felt, wager)
        case Standing.BONUS:
            line = claims.ending_bonus(felt, hand).reading.line
            return line and _by_line(line, wager.riding, felt.rules)
        case Standing.RESCUED:
            return _Result("rescue", -wager.bet)
        case Standing.SURRENDERED:
            return _surrendered(felt, wager)
    return _VOID


def _bust(felt: Felt, index: int, wager: Wager) -> _Result | None:
    if felt.dealer_blackjack:
        return _against_blackjack(felt, index, wager)
    may_be_spared = felt.dealer_blackjack is None and _taken(felt, index, wager) < wager.stake
    return None if may_be_spared else _Result("bust", -wager.stake)


def _natural(felt: Felt, wager: Wager) -> _Result | None:
    if wager.even_money:
        return _Result("even-money", wager.bet)
    if felt.rules.blackjack_always_wins:
        if felt.stage in (Stage.DEAL, Stage.INSURANCE):
            return None
    elif felt.dealer_blackjack is None:
        return None
    elif felt.dealer_blackjack:
        return _Result("both-blackjack", 0)
    return _at_odds("blackjack", wager.bet, felt.rules.blackjack_pays, felt.rules)


def _at_odds(reason: str, stake: int, odds: Odds, rules: Rules) -> _Result:
    won, to = stake * odds[0], odds[1]
    paid = _in_chips(won, to, rules)
    return _Result(reason, paid, None if paid * to == won else Fraction(won, to))


def _surrendered(felt: Felt, wager: Wager) -> _Result | None:
    if felt.rules.surrender == "late":
        if felt.dealer_blackjack is None:
            return None
        if felt.dealer_blackjack:
            return _Result("dealer-blackjack", -wager.bet)
    refund = _in_chips(wager.bet, 2, felt.rules)
    exact = None if 2 * refund == wager.bet else Fraction(-wager.bet, 2)
    return _Result("surrender", refund - wager.bet, exact)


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
    if dealer == 22 and felt.rules.dealer_22_pushes:
        return _Result("dealer-22", 0)
    if dealer > 21:
        return _Result("dealer-bust", wager.riding)
    if hand.total > dealer:
        return _Result("higher", wager.riding)
    if hand.total < dealer:
        return _Result("lower", -wager.stake)
    if dealer in felt.rules.dealer_wins_ties:
        return _Result("dealer-wins-tie", -wager.stake)
    return _Result("tie", 0)


def _in_chips(amount: int, divisor: int, rules: Rules) -> int:
    """Return an amount divided, and rounded to a chip."""
    chips, left = divmod(amount, divisor * rules.smallest_chip)
    return (chips + (left > 0 and rules.rounding == "up")) * rules.smallest_chip
