"""Dealing the rounds whose payouts a dealer is asked for.

Many rounds are played under the table's own rules and sorted by what is awkward about their
payouts. Each sort is then as likely as any other.
"""

from collections import defaultdict
from random import Random

from tables.blackjack.cards import DECK, RANKS, SUITS, Card
from tables.blackjack.entries import Entry
from tables.blackjack.pay_tables import Line
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.spots import MAIN, Bet, is_side
from tables.floor.setup import Setup

_TRIES = 200
_PLAIN = {"higher", "lower", "bust", "dealer-bust", "tie"}
_CARDS = [card for card in DECK for _ in range(4 if card.rank in "A78T" else 1)]
_TIMES_THE_MINIMUM, _MOST_STAKES = 20, 400


def deal(rules: Rules, setup: Setup, count: int, random: Random) -> list[Round]:
    stakes = {spot: _stakes(spot, rules, setup) for spot in (MAIN, *rules.sides)}
    aims = [(MAIN, line) for line in rules.bonuses]
    aims += [(bet.spot, line) for bet in rules.own_side_bets for line in bet.lines]
    sorts: dict[str, list[Round]] = defaultdict(list)
    for number in range(_TRIES):
        # A house's own lines are too rare to wait for, so every other round is dealt towards one.
        aim, line = random.choice(aims) if aims and number % 2 else (MAIN, None)
        spots = (spot for spot in stakes if spot in (MAIN, aim) or random.random() < 0.25)
        round = Round.begin(rules, [Bet(1, random.choice(stakes[spot]), spot) for spot in spots])
        cards = _cards_for(line) if line else _CARDS
        while not round.is_over:
            round.play(_entry(round, cards, random))
        # It goes to whichever of its sorts has the fewest so far, so that no rare one is lost.
        sorts[min(sorted(awkward(round)) or [""], key=lambda sort: len(sorts[sort]))].append(round)
    chosen: list[Round] = []
    while len(chosen) < count:
        left = [rounds for rounds in sorts.values() if rounds]
        chosen += [rounds.pop() for rounds in random.sample(left, len(left))]
    return chosen[:count]


def awkward(round: Round) -> set[str]:
    """Return whatever makes a round's payout more than winning or losing the bet."""
    hands, payouts = round.felt.hands, round.payouts()
    return {
        *(f"{p.spot} {p.line}".strip() for p in payouts if is_side(p.spot) and p.net > 0),
        *(p.line or p.reason for p in payouts if p.reason not in _PLAIN and p.hand),
        *(f"free {payout.outcome}" for payout in payouts if payout.free),
        *("rounded" for payout in payouts if payout.exact is not None),
        *("insured" for payout in payouts if payout.kind == "insurance"),
        *("doubled" for hand in hands if hand.doubled),
        *("split" for hand in hands if hand.split),
    }


def _stakes(spot: str, rules: Rules, setup: Setup) -> list[int]:
    """Return bets that the limits, the rules and the house's chips all allow."""
    (low, high), chip = setup.limits(spot, rules), rules.smallest_chip
    step = min((value for value in setup.chips.values if value % chip == 0), default=chip)
    first = -(-low // step) * step
    amounts = range(first, min(high, _TIMES_THE_MINIMUM * first) + 1, step)
    return [each for each in amounts[:_MOST_STAKES] if setup.chips.can_pay(each)] or [first]


def _cards_for(line: Line) -> list[Card]:
    """Return cards from which a hand that meets a line is often dealt."""
    ranks = line.ranks or ("A2345" if line.cards_from > 3 else RANKS)
    suits = {"": SUITS, "same": "s", "colour": "sc"}.get(line.suits, line.suits)
    return [card for card in _CARDS if card.rank in ranks and card.suit in suits]


def _entry(round: Round, cards: list[Card], random: Random) -> Entry:
    """Return a legal entry, as a guest who likes to split, double and insure might choose it."""
    step = next_of(round)
    offered = {action.name: action for action in step.actions}
    if step.expects == "decision":
        hand, is_aimed = round.felt.hands[round.felt.turn], cards is not _CARDS
        total, gives_up = hand.total, 0.6 if hand.doubled else 0.3 * (hand.total > 13)
        wishes = {"split": 0.8, "double": 0.7 * (total <= 11), "surrender": gives_up * (total < 17)}
        wishes |= {"hit": 0.6 if total > 11 else 1} if total < 17 else {}
        if is_aimed and total < 20 and random.random() < 0.8:  # a bonus wants more cards
            wishes = {"hit": 1}
        liked = (name for name in wishes if name in offered and random.random() < wishes[name])
        return offered.get(next(liked, "stand"), step.actions[0])
    if step.expects == "insurance" or (step.expects == "peek" and random.random() < 0.6):
        return random.choice(step.actions)
    drawn = (random.choice(cards if attempt < 20 else _CARDS) for attempt in range(1000))
    fitting = (card for card in drawn if card.rank in step.ranks and not round.objection(card))
    return next(fitting, None) or step.actions[0]
