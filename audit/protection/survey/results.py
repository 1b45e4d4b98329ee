"""Luck that is too good for chance, for a bettor, a dealer, or the two together.

Luck is counted in first bets, so a few large bets cannot carry the test as they carry the money.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who

# The share of its stake that the test puts on a round. Under 0 it bets on the dealer.
_BETS = np.array([[0.03], [0.1], [0.25], [-0.03], [-0.1], [-0.25]])
_LEAST = 0.01  # is left of a stake, whatever a round loses

TEST = Test.of("results", [("wins" if bet > 0 else "loses", 1) for [bet] in _BETS.tolist()] * 2)

Lucks = dict[int, list[float]]  # by a round's place: the luck, and what was bet


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    # The test must be able to pay for a bonus, or a run without one would look too good.
    shares = np.maximum(_BETS, -0.5 / max(round.game.longest_odds for round in shoe.rounds))
    for who, by_round in lucks(shoe).items():
        luck, bets = np.array([*by_round.values()]).T
        # Once with all rounds alike, and once for someone who wins only when the bet is large.
        weights = np.stack([np.ones_like(bets), bets / np.maximum.accumulate(bets)])[:, None]
        logs = np.log(np.maximum(1 + shares * weights * luck / bets, _LEAST)).sum(-1)
        if who != Who(dealer=who.dealer):  # it is no leak that a bettor loses
            logs[:, _BETS[:, 0] < 0] = 0
        yield Clue(TEST, who, logs.ravel(), len(bets), float(luck.sum()))


def lucks(shoe: SurveyedShoe) -> dict[Who, Lucks]:
    found: dict[Who, Lucks] = defaultdict(dict)
    gains = shoe.gains.tolist()
    for who, stakes in shoe.stakes.items():
        for place, stake in stakes.items():
            round, bet = shoe.rounds[place], stake.wagered
            luck = stake.main - stake.play - bet * (gains[place] - round.game.house_edge)
            found[who][place] = [luck, bet]
            if round.dealer:
                both = found[Who(dealer=round.dealer)].setdefault(place, [0, 0])
                both[0], both[1] = both[0] + luck, both[1] + bet
            if round.dealer and who.patron:
                found[Who(who.patron, round.dealer)][place] = [luck, bet]
    return found
