"""Dealing the rounds whose payouts a dealer is asked for.

Many rounds are played under the table's own rules and sorted by what is awkward about their
payouts. Each sort is then as likely as any other, so a new rule needs no new code here.
"""

from collections import defaultdict
from random import Random

from tables.blackjack.cards import DECK
from tables.blackjack.entries import Entry
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.spots import MAIN, SIDES, Bet
from tables.floor.setup import Setup

_TRIES = 200
_PLAIN = {"higher", "lower", "bust", "dealer-bust", "tie"}
_CARDS = [card for card in DECK for _ in range(4 if card.rank in "A78T" else 1)]
_TIMES_THE_MINIMUM, _MOST_STAKES = 20, 400


def deal(rules: Rules, setup: Setup, count: int, random: Random) -> list[Round]:
    stakes = {
        spot: _stakes(spot, rules, setup) for spot in rules.spots if spot == MAIN or spot in SIDES
    }
    sorts: dict[str, list[Round]] = defaultdict(list)
    for _ in range(_TRIES):
        spots = (spot for spot in stakes if spot == MAIN or random.random() < 0.25)
        round = Round.begin(rules, [Bet(1, random.choice(stakes[spot]), spot) for spot in spots])
        while not round.is_over:
            round.play(_entry(round, random))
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
        *(payout.spot for payout in payouts if payout.spot in SIDES and payout.net > 0),
        *(p.reason for p in payouts if p.reason not in _PLAIN and p.hand),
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


def _entry(round: Round, random: Random) -> Entry:
    """Return a legal entry, as a guest who likes to split, double and insure might choose it."""
    step = next_of(round)
    offered = {action.name: action for action in step.actions}
    if step.expects == "decision":
        total = round.felt.hands[round.felt.turn].total
        wishes = {"split": 0.8, "double": 0.7 * (total <= 11), "surrender": 0.3 * (13 < total < 17)}
        wishes |= {"hit": 0.6 if total > 11 else 1} if total < 17 else {}
        liked = (name for name in wishes if name in offered and random.random() < wishes[name])
        return offered.get(next(liked, "stand"), step.actions[0])
    if step.expects == "insurance" or (step.expects == "peek" and random.random() < 0.6):
        return random.choice(step.actions)
    drawn = (random.choice(_CARDS) for _ in range(1000))
    fitting = (card for card in drawn if card.rank in step.ranks and not round.objection(card))
    return next(fitting, None) or step.actions[0]
