"""Three readings of the rule texts that a house may choose."""

import json

import pytest

from tables.blackjack.histories import judge
from tables.blackjack.presets import preset
from tables.blackjack.refusals import Malformed

SOFT = {"hit_soft_21": True}
ELEVEN = {"double_split_ten_ace": True}
EARLY = {"second_card_after_insurance": True}


@pytest.mark.parametrize(
    ("rules", "play", "net"),
    [
        ({}, "A 9 5 5 !stand T", 10),
        (SOFT, "A 9 5 5 !double stand T", 10),
        (SOFT, "A 9 5 5 7 stand T", -10),
        (SOFT, "A 9 5 5 T !stand T", 10),
        (SOFT, "A 9 K !hit", 15),
        (SOFT, "A 9 A split K K !stand T", 20),
        (SOFT, "K 9 K split A T !double hit 9 stand stand T", 20),
        (SOFT | {"double_on": "any", "double_ace_as_one": False}, "A 9 5 double 5 !stand T", 20),
        ({}, "K 9 K split A T !double stand T", 20),
        (ELEVEN, "K 9 K split A T !hit !5 double 9 stand T", 30),
        (ELEVEN, "K 9 K split A T stand stand T", 20),
        (ELEVEN | {"double_ace_as_one": False}, "K 9 K split A T double A stand T", -10),
        (ELEVEN | {"hit_split_aces": True}, "A 9 A split K K !double T", 20),
        (ELEVEN, "K 9 A !double", 15),
        (EARLY, "T A 9 insure:1 !5 close-insurance !stand K", 0),
        (EARLY, "T A 9 insure:1 close-insurance 5 stand 2", 5),
        (EARLY, "T A T close-insurance 8 stand", 10),
        (EARLY, "T A 6 close-insurance 5 T", -10),
        (EARLY, "5 A 6 close-insurance !double K", -10),
        (EARLY, "A A K close-insurance 5", 15),
        (EARLY | {"even_money": True}, "A A K even-money:1 close-insurance", 10),
        (EARLY | {"insurance": "none"}, "T A T 8 stand", 10),
        (EARLY, "T T T stand 9", 10),
        (EARLY, "T A 6 close-insurance 5 4 stand 2 replace@5=9", 0),
        (EARLY, "T A 6 close-insurance 5 stand undo undo 6 4 stand", 10),
    ],
)
def test_a_round(rules, play, net):
    history = {"rules": {"preset": "swedish-pub", **rules}, "bets": {"1": 10}, "play": play}
    assert judge(json.dumps(history | {"net": {"1": net}})).error is None


@pytest.mark.parametrize(
    "rules",
    [
        EARLY | {"hole_card": "after-up"},
        EARLY | {"surrender": "early"},
        ELEVEN | {"double_after_split": False},
        ELEVEN | {"double_on": [10]},
    ],
)
def test_a_reading_is_refused_where_it_could_mean_nothing(rules):
    with pytest.raises(Malformed, match=next(iter(rules))):
        preset("swedish-pub", 2, rules)


def test_the_pub_is_the_restaurant_with_three_changes():
    changes = {"hole_card": "none", "peek": [], "resplit_aces": True}
    assert preset("swedish-pub") == preset("swedish-restaurant", 2, changes)
