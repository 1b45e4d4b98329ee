"""Luck that is too good for chance, for a bettor, a dealer, or the two together.

Luck is counted in first bets, so a few large bets cannot carry the test as they carry the money.
"""

from collections.abc import Iterator

import numpy as np

from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from tables.odds.hands import Reals

# The share of its stake that the test puts on a round. Under 0 it bets on the dealer.
_BETS = np.array([[0.03], [0.1], [0.25], [-0.03], [-0.1], [-0.25]])
_LEAST = 0.01  # is left of a stake, whatever a round loses

TEST = Test.of("results", [("wins" if bet > 0 else "loses", 1) for [bet] in _BETS.tolist()] * 2)


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    if not (found := lucks(shoe)):
        return
    luck, bets = np.array([*found.values()]).swapaxes(0, 1)  # each by subject and round
    # Once with all rounds alike, and once for someone who wins only when the bet is large.
    units = np.maximum(np.stack([bets, np.maximum.accumulate(bets, 1)], 1), 1)[:, :, None]
    # The test must be able to pay for a bonus, or a run without one would look too good.
    shares = np.maximum(_BETS, -0.5 / max(round.game.longest_odds for round in shoe.rounds))
    logs = np.log(np.maximum(1 + shares * (luck[:, None, None] / units), _LEAST)).sum(-1)
    is_bettor = np.array([who != Who(dealer=who.dealer) for who in found])
    logs *= ~(is_bettor[:, None, None] & (_BETS[:, 0] < 0))  # it is no leak that a bettor loses
    each = zip(found, logs, (bets > 0).sum(1).tolist(), luck.sum(1).tolist(), strict=True)
    yield from (Clue(TEST, who, own.ravel(), rounds, worth) for who, own, rounds, worth in each)


def lucks(shoe: SurveyedShoe) -> dict[Who, Reals]:
    """Return two rows for each subject: each round's luck, and what was bet in it."""
    found, rounds = dict[Who, Reals](), shoe.rounds
    expected = shoe.gains - [round.game.house_edge for round in rounds]
    dealers = dict.fromkeys(round.dealer for round in rounds if round.dealer)
    dealt_by = {name: np.array([round.dealer == name for round in rounds]) for name in dealers}
    for who, stakes in shoe.stakes.items():
        own = found[who] = np.zeros((2, len(rounds)))
        own.T[list(stakes)] = [
            (stake.main - stake.play, stake.wagered) for stake in stakes.values()
        ]
        own[0] -= own[1] * expected
        for dealer, is_dealing in dealt_by.items():
            if (both := own * is_dealing).any():
                found[Who(dealer=dealer)] = found.get(Who(dealer=dealer), 0) + both
                found |= {Who(who.patron, dealer): both} if who.patron else {}
    return found
