from fractions import Fraction

from tables.blackjack.cards import parse_card
from tables.blackjack.presets import preset
from tables.odds.side_bets import chances, house_edge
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
