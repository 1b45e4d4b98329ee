"""The table settings that save the dealer's time: quick undo and implied stands."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import PORTRAIT, SMALL
from tests.pit import nets

pytestmark = pytest.mark.slow


def test_the_dealer_alone_undoes_the_last_card_once_a_round(tablet):
    screen = tablet("swedish-casino", quick_undo="on")
    screen.bet({1: "25"})
    screen.play("T 9 9 stand 8")
    expect(screen.seat(1)).to_contain_text("Pay 25")
    screen.play("undo")
    screen.says("Draw on 9")
    expect(screen.page.locator("dialog")).to_have_count(0)
    screen.play("A")
    expect(screen.seat(1)).to_contain_text("Take 25")
    assert screen.up_for_review() == ["quick-undo"]
    screen.play("undo")
    expect(screen.page.locator("dialog")).to_contain_text("a supervisor has to approve")


def test_a_quick_undo_in_an_outage_holds_up_nothing(tablet):
    screen = tablet("swedish-casino", quick_undo="on")
    screen.bet({1: "25"})
    screen.settled()
    screen.cut_off()
    screen.play("T 9 9 stand 8 undo A deal T")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 9 9 stand A", "T"]
    expect(screen.page.locator("dialog")).to_have_count(0)


def test_on_hard_17_a_card_passes_the_hand_unless_hit_was_tapped(tablet):
    screen = tablet("swedish-casino", SMALL, implied_stands="on")
    screen.bet({1: "25", 2: "25", 3: "25"})
    screen.play("T T A 9 8 7 6")
    screen.says("unless you tap Hit first")
    screen.inspect("implied-stand")
    screen.play("hit 2")
    screen.says("Seat 1 has 20")
    screen.play("stand")
    screen.says("Seat 2 has 17")
    screen.page.keyboard.press("h")
    screen.says("Card to seat 2")
    screen.play("4")
    screen.says("Seat 3 has soft 17")
    expect(screen.prompt).not_to_contain_text("Hit")
    screen.play("T")
    screen.says("unless you tap Hit first")
    screen.play("9")
    assert nets(screen.settled()) == {1: "25.00", 2: "25.00", 3: "-25.00"}


def test_hit_is_there_in_an_outage(tablet):
    screen = tablet("swedish-casino", PORTRAIT, implied_stands="on").outdate()
    screen.bet({1: "25"})
    screen.settled()
    screen.cut_off()
    screen.says("On hard 17 or more, tap Hit before the card.")
    screen.play("T 9 7 hit 3 K")
    screen.reconnect()
    assert nets(screen.settled()) == {1: "25.00"}
    assert screen.plays() == ["T 9 7 hit 3 stand K"]


def test_other_tables_have_no_hit_key(tablet):
    screen = tablet("swedish-restaurant")
    screen.table.deal("T 9 8 ??", {1: 25})
    screen.says("Seat 1 has 18")
    screen.page.keyboard.press("h")
    expect(screen.page.locator("main")).not_to_contain_text("Hit")
    assert screen.settled()["round"]["step"] == 4
