"""The formulas that the survey and the band work out themselves, against SciPy 1.17's values."""

import numpy as np
import pytest

from audit.protection.luck import Band
from audit.protection.survey import counting, hole_card, short_shoe
from audit.protection.survey.parts import Parts
from tables.blackjack.presets import preset


@pytest.mark.parametrize(
    ("net", "odds"),
    [(0, 1), (1000, 3), (-2000, 21), (3000, 370), (4000, 15787), (-4890, 991709), (40000, 10**6)],
)
def test_the_odds_of_a_result_are_those_of_both_tails_of_the_normal_curve(net, odds):
    assert Band.of(Parts(net=net, shared_variance=1000**2)).odds == odds


@pytest.mark.parametrize(("deviation", "margin"), [(0, 0), (1000, 1960), (10**9, 1959963985)])
def test_the_band_holds_19_results_of_20(deviation, margin):
    band = Band.of(Parts(shared_variance=deviation**2))
    assert (band.low, band.high) == (-margin, margin)


@pytest.mark.parametrize(
    ("group", "decks", "sample", "mean", "variance"),
    [
        ("T", 6, 234, 72, 12.5016077170418),
        ("A", 1, 0, 0, 0),
        ("A", 1, 52, 4, 0),
        ("A", 1, 60, 4, 0),
        ("s", 8, 1, 0.25, 0.1875),
        ("high", 8, 415, 159.6153846153846, 0.23668639053254437),
    ],
)
def test_a_sample_of_a_shoe_is_hypergeometric(group, decks, sample, mean, variance):
    rules = preset("las-vegas", 2, {"decks": decks})
    assert short_shoe.expected(group, rules, sample) == (mean, variance)


def test_the_chance_of_a_raised_bet_is_logistic_in_the_count():
    logs = [-2.590152365471146, -0.9265694562345493, -0.5040313711921892, -0.07796171196511736]
    assert counting._log_chances([2.0])[1, [0, 11, 12, 27]] == pytest.approx(logs, rel=1e-14)


def test_scores_become_chances_however_far_apart_they_are():
    chances = [[0.2689414213699951, 1.804851387845415e-35, 1], [0.7310585786300049, 1, 0]]
    scores = np.array([[0, -40, 800], [1, 40, -800]])
    np.testing.assert_allclose(hole_card._softmax(scores), chances, rtol=1e-14)
