"""Changing the bets is as quick as the players are."""

import re

import pytest
from playwright.sync_api import expect

from tests.house import EVERY_BET

pytestmark = pytest.mark.slow

SEVEN = {1: 10, 2: 135, 3: 25, 4: 50, 5: 85, 6: 5, 7: 100}
NATURALS = "A A A A A A A 9 K K K K K K K ??"


def after_a_round(screen, play=NATURALS, bets=SEVEN):
    screen.table.deal(play, bets)
    expect(screen.seat(1)).to_contain_text("Blackjack")
    screen.taps = 0


def choose(screen, seat):
    screen.tap(screen.page.locator(".key.bet").nth(seat - 1))


def dealt(screen):
    """The bets of the round that has just begun."""
    seats = screen.settled()["round"]["seats"]
    others = {f"{s['seat']}/{o['spot']}": o["amount"] for s in seats for o in s["other_bets"]}
    bets = {seat["seat"]: seat["bet"] for seat in seats} | others
    return {place: float(amount) for place, amount in bets.items()}


def test_seven_seats_become_two_in_five_taps_or_in_six_with_new_bets(tablet):
    screen = tablet("swedish-restaurant")
    after_a_round(screen)
    screen.tap(screen.seat(2).locator(".spot"))
    screen.press("Clear all", "Clear all", "Deal")  # with no bet there is nothing to deal
    screen.inspect("cleared")
    screen.taps = 2
    choose(screen, 5)
    choose(screen, 2)
    screen.press("Deal")
    assert (dealt(screen), screen.taps) == ({2: 135, 5: 85}, 5)

    screen.table.play("T T 9 T T ?? stand stand 9")
    screen.says("Stand on 18")
    after_a_round(screen)
    screen.tap(screen.seat(3).locator(".spot"))
    screen.press("Clear all", "100")
    choose(screen, 7)
    screen.press("15", "Deal")
    assert (dealt(screen), screen.taps) == ({3: 100, 7: 15}, 6)


@pytest.mark.parametrize(
    ("keys", "amount"), [("25", 25), ("50", 50), ("25 25 5", 55), ("50 5", 55)]
)
def test_one_bet_is_changed_by_its_seat_its_amount_and_deal(tablet, keys, amount):
    screen = tablet("hungarian")
    after_a_round(screen, "A A A A A A A ?? K K K K K K K 9")
    screen.tap(screen.seat(5).locator(".spot"))
    screen.press(*keys.split(), "Deal")
    assert (dealt(screen), screen.taps) == (SEVEN | {5: amount}, 2 + len(keys.split()))


def test_a_side_bet_is_replaced_too_and_never_comes_back_unasked(tablet):
    screen = tablet("las-vegas", overrides=EVERY_BET)
    bets = {1: 10, "1/pairs": 25, "1/tip": 5, 2: 50, "2/pairs": 5}
    after_a_round(screen, "Ah As 9d Kh Ks ??", bets)
    screen.tap(screen.seat(1).locator(".spot"))
    screen.press(re.compile("Pairs"), "5")
    screen.inspect("side-bet-changed")
    screen.press("Deal")
    assert dealt(screen) == bets | {"1/pairs": 5}
    screen.table.play("Ah As 9d Kh Ks ??")
    expect(screen.seat(1)).to_contain_text("Blackjack")
    screen.tap(screen.seat(1).locator(".spot"))
    screen.press("Clear all")
    choose(screen, 2)
    screen.press("Deal")
    assert dealt(screen) == {2: 50}
