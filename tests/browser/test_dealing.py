import re

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import LANDSCAPE, PORTRAIT, SMALL
from tests.pit import nets

pytestmark = pytest.mark.slow


def test_insurance_and_even_money_at_three_seats_over_plain_http(tablet):
    screen = tablet()
    assert screen.page.evaluate("isSecureContext") is False
    screen.inspect("empty")
    screen.bet({2: "100", 4: "25 25", 6: "25 5 5"})
    screen.play("A T 9 A K 9 7 ??")
    screen.says("Offer insurance")
    expect(screen.seat(2)).to_contain_text("Even money? 100")
    expect(screen.seat(6)).to_contain_text("Insure 17.50")
    expect(screen.seat(4).locator(".offer").nth(1)).to_be_hidden()
    screen.inspect("insurance")
    screen.play("even-money:2 insure:4 close-insurance")
    screen.says("Check the hole card")
    expect(screen.key("5")).to_be_disabled()
    screen.play("K")
    assert nets(screen.settled()) == {2: "100.00", 4: "0.00", 6: "-35.00"}
    expect(screen.seat(2)).to_contain_text("Paid 100")
    expect(screen.seat(4).locator(".tag.win")).to_have_text("InsurancePay 502×25")
    expect(screen.seat(4).locator(".tag.lose")).to_have_text("Take 50")
    screen.inspect("insurance-paid")


def test_a_clean_peek_then_a_resplit_with_a_double(tablet):
    screen = tablet(viewport=PORTRAIT)
    screen.bet({1: "25", 4: "25"})
    screen.play("8 A T 8 6 ?? no-blackjack split 8 split 3 double 9 T stand 8 split 2 4")
    screen.says("Seat 1, hand 3 has 14")
    screen.inspect("splits")
    screen.play("K A stand")
    screen.says("Seat 4 has soft 17")
    screen.play("stand 6")
    screen.says("Draw on 16")
    screen.play("2")
    screen.says("Stand on 18")
    assert nets(screen.settled()) == {1: "50.00", 4: "-25.00"}
    screen.inspect("splits-paid")
    screen.press("Last rounds")
    expect(screen.page.locator(".past")).to_contain_text("Paid 75")
    screen.inspect("last-rounds")


def test_a_seven_seat_round_takes_two_taps_more_than_its_cards_and_decisions(tablet):
    screen = tablet("classic-peek")
    screen.bet(dict.fromkeys(range(1, 8), "25"))
    screen.play("A A A A A A A 9 K K K K K K K ??")
    screen.taps = 0
    screen.play("deal T 9 5 A 6 T 4 7 T 8 6 K 5 3 4 ?? stand stand double 9 K 9 2 3 5 stand")
    screen.says("Turn the hole card")
    screen.inspect("full-table")
    screen.play("Q")
    round = screen.settled()["round"]
    hands = [round["dealer"], *(hand for seat in round["seats"] for hand in seat["hands"])]
    decisions = [word for word in screen.plays()[-1].split() if len(word) > 2]
    assert (round["status"], len(round["seats"])) == ("settled", 7)
    assert screen.taps <= sum(len(hand["cards"]) for hand in hands) + len(decisions) + 2
    screen.inspect("full-table-paid")


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT, SMALL])
def test_keys_are_large_and_never_move(demo, tablet, viewport):
    screen = tablet("hungarian", viewport, cards_from="suits")

    def places():
        boxes = "keys => keys.map(key => key.getBoundingClientRect().toJSON())"
        return screen.page.locator(".keypad .key, .bar .key, .spot").evaluate_all(boxes)

    before = places()
    assert min(min(box["width"], box["height"]) for box in before) >= 56
    assert max(box["right"] for box in before) <= viewport["width"]
    assert max(box["bottom"] for box in before) <= viewport["height"]
    screen.bet({1: "5"})
    screen.play("8 h ?? 8 s 6 d")
    screen.says("Seat 1 has 16")
    assert screen.plays() == ["8h ?? 8s 6d"]
    screen.page.context.set_offline(True)
    screen.play("split 4")
    screen.says("No connection")
    assert [box for box in places() if box not in before] == []
    screen.inspect("suits")


def test_a_round_is_dealt_from_the_keyboard(tablet):
    screen = tablet()
    keyboard = screen.page.keyboard
    keyboard.press("b")
    screen.inspect("bets")
    screen.page.get_by_role("button", name="100", exact=True).focus()
    keyboard.press("Enter")
    screen.page.locator("dialog .go").focus()
    keyboard.press("Enter")
    keyboard.type("5a6xi1cnd9u07")
    screen.settled()
    assert screen.plays() == ["5 A 6 ?? insure:1 close-insurance no-blackjack double T 7"]
    keyboard.press("Enter")
    screen.says("Card to seat 1")


def test_the_demo_deals_a_card_for_those_with_no_deck(tablet):
    screen = tablet("swedish-casino")
    screen.bet({3: "5"})
    for step in (1, 2, 3):
        screen.settled()
        screen.press("Deal a card")
        assert screen.settled()["round"]["step"] == step
    assert re.fullmatch(r"(\w[shdc] ?){3}", screen.plays()[0])
