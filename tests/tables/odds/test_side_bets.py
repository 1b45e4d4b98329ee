from fractions import Fraction

import pytest

from tables.blackjack.cards import parse_card
from tables.blackjack.presets import preset
from tables.odds.side_bets import chances, effects_of_removal, house_edge
from tests.house import EVERY_BET


def offered(spot, **changes):
    rules = preset("las-vegas", overrides=EVERY_BET | changes)
    return rules.sides[spot], rules


def test_six_decks_hold_the_known_counts_and_a_flat_nine_to_one_keeps_3_24_percent():
    bet, rules = offered("poker")
    counts = [share * 5_013_320 for share in chances(bet, rules).values()]
    assert counts[:-1] == [1040, 10_368, 25_272, 155_520, 292_896]
    assert sum(counts) == 5_013_320
    flat = offered("poker", poker_pays={line.name: 9 for line in bet.lines})
    assert f"{float(house_edge(*flat)):.2%}" == "3.24%"


def test_the_edge_on_pairs_is_what_one_gets_by_hand():
    # After any first card, 5 of the 311 others are its twin, 6 its colour and 12 the other.
    assert house_edge(*offered("pairs")) == Fraction(311 - 5 * 26 - 6 * 13 - 12 * 7, 311)


def test_a_side_bet_counts_a_card_with_no_suit_as_the_mean_of_the_four():
    def without(cards):
        return house_edge(*offered("pairs", decks=1), tuple(map(parse_card, cards.split())))

    each = [without(f"8s 8{suit} Kd") for suit in "hdc"]
    assert without("8s 8 Kd") == sum(each) / 3 != each[0]


@pytest.mark.parametrize("cards", ["seat", "seat-and-up"])
def test_an_effect_of_removal_is_the_edge_without_that_card_less_the_edge_with_it(cards):
    lines = [
        {"name": "queens", "of_a_kind": 2, "total": [20], "dealer_blackjack": True, "pays": 200},
        {"name": "suited", "total": [19, 20], "suits": "same", "pays": 9},
    ]
    own = {"own_side_bets": {"twenty": {"cards": cards, "lines": lines}}, "removed_ranks": ["T"]}
    bet, rules = offered("twenty", **own)
    effects = effects_of_removal(bet, rules)
    assert "T" not in effects
    for rank in "A5Q":
        change = house_edge(bet, rules, (parse_card(rank),)) - house_edge(bet, rules)
        assert effects[rank] == pytest.approx(float(change), abs=1e-12)
