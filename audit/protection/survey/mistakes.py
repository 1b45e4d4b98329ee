"""A dealer whose corrections, voids and mispays keep helping the same bettor.

Honest corrections often help somebody, as when a forgotten stand is put right. But they
help each seat as often as the next, so the test bets on which seat it will be.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from tables.odds.hands import Reals

_BOLDNESS = np.array([[1], [2], [3.5]])
_IN_FULL = 0.4  # of a bet: a larger gain counts no more than this one
_HONEST = 3 / 4  # with nobody to compare with: the most of corrections that may go the player's way

TEST = Test.of("mistakes", [("favours", 1)] * len(_BOLDNESS))


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    dealt: dict[tuple[Who, str], list[SurveyedRound]] = defaultdict(list)
    for round in shoe.rounds:
        if round.dealer:
            for who in set(round.sitters.values()):
                dealt[who, round.dealer].append(round)
    for (who, dealer), rounds in dealt.items():
        changed = [round for round in rounds if any(round.gains.values())]
        logs = sum((_weighed(round, who) for round in changed), np.zeros(len(_BOLDNESS)))
        worth = sum(gain_of(who, round) for round in changed)
        yield Clue(TEST, who._replace(dealer=dealer), logs, len(rounds), worth)


def gain_of(who: Who, round: SurveyedRound) -> float:
    return sum(round.gains.get(seat, 0) for seat, sitter in round.sitters.items() if sitter == who)


def _weighed(round: SurveyedRound, who: Who) -> Reals:
    gains = np.array([round.gains.get(seat, 0) / round.bets[seat] for seat in round.sitters])
    is_own = np.array([sitter == who for sitter in round.sitters.values()])
    weights = np.exp(_BOLDNESS * np.clip(gains / _IN_FULL, -1, 1))
    own = weights[:, is_own].mean(1)
    if is_own.all():
        fair = _HONEST * np.maximum(own, 1 / own) + (1 - _HONEST) * np.minimum(own, 1 / own)
    else:
        fair = weights.mean(1)
    logs: Reals = np.log(own / fair)
    return logs
