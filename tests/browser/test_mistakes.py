import json

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.pit import nets

pytestmark = pytest.mark.slow


def test_a_bet_is_moved_to_the_right_seat_and_every_card_stays(tablet):
    screen = tablet("hungarian")
    screen.bet({1: "100", 2: "100"})
    screen.play("T 5 ?? T 4 7 stand 2 3")
    screen.settled()
    screen.tap(screen.seat(2).locator(".spot"))
    screen.press("Clear the seat")
    screen.tap(screen.page.locator(".key.bet").nth(2))
    screen.press("100", "Correct the bets", "Save")
    screen.approve()
    screen.says("Seat 3 has 14")


def test_a_forgotten_stand_is_corrected_in_two_taps(tablet):
    screen = tablet("swedish-casino")
    screen.bet({1: "25", 2: "25"})
    screen.play("T 5 9 9 6 8")
    expect(screen.seat(1)).to_contain_text("Bust 27")
    screen.taps = 0
    screen.press("Fix")
    expect(screen.page.locator("dialog")).to_be_visible()
    expect(screen.page.locator('.reading [data-past-seat="2"] .total')).to_have_text("19")
    screen.inspect("fix")
    screen.press("Seat 1 stood before the 8")
    screen.says("Seat 2 has 19")
    assert screen.taps == 2
    expect(screen.seat(1)).to_contain_text("If you already took it, pay out 25 in all")
    screen.inspect("corrected")


def test_a_mistyped_last_card_is_corrected_with_approval(tablet):
    screen = tablet("swedish-casino")
    screen.bet({3: "100"})
    screen.play("T 9 8 stand 8")
    expect(screen.seat(3)).to_contain_text("Pay 100")
    screen.press("Fix")
    screen.tap(screen.page.locator(".line").last)
    screen.inspect("replace")
    screen.press("K", "Save")
    screen.type_pin("dealer")
    screen.inspect("approval")
    screen.press("Mistap", "Approve")
    expect(screen.page.locator("dialog")).to_contain_text("Only this role may do it: Supervisor")
    screen.approve()
    expect(screen.seat(3)).to_contain_text("If you already paid it, take back 200 in all")
    expect(screen.seat(3).locator(".tag.lose")).to_have_text("Take 100")
    assert nets(screen.settled()) == {3: "-100.00"}
    assert f'"{screen.demo.member("supervisor")["pin"]}"' not in json.dumps(screen.kept())
    screen.inspect("take-back")


def test_a_round_is_voided_from_the_pit_screen(demo, tablet, new_page):
    screen = tablet("classic-peek")
    pit = sign_in(new_page(), demo, "supervisor", "/pit/")
    screen.bet({1: "25", 5: "100"})
    screen.play("T 5 9")
    screen.press("More")
    screen.inspect("more")
    screen.press("Void the round", "Call the pit")
    screen.says("The pit has been called")
    screen.inspect("calling")
    tile = pit.locator(f"#table-{screen.table.code}")
    expect(tile).to_contain_text("Void the round")
    tile.get_by_label("Reason").fill("Drink on the cards")
    inspect(pit, "pit")
    tile.get_by_role("button", name="Approve").click()
    screen.says("The round is void")
    expect(screen.seat(5)).to_contain_text("Return 100")
    assert screen.settled()["round"]["status"] == "void"
    screen.inspect("void")


def test_a_dealer_is_relieved_in_the_middle_of_a_round(tablet):
    screen = tablet("swedish-restaurant")
    screen.bet({1: "25"})
    screen.play("T 9")
    screen.settled()
    screen.press("Day dealer")
    screen.type_pin("relief")
    screen.inspect("sign-in")
    screen.press("OK")
    expect(screen.page.locator(".bar")).to_contain_text("Relief dealer")
    screen.play("A ??")
    assert nets(screen.settled()) == {1: "37.50"}
