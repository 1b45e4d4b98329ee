"""Mending the last round after Deal has been tapped."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALL
from tests.pit import nets

pytestmark = pytest.mark.slow


@pytest.fixture
def screen(tablet):
    """Seat 1 has won 25 with 19 against 17, and has bet 100 on the next round."""
    screen = tablet("swedish-casino", SMALL)
    screen.bet({1: "25"})
    screen.play("T 9 9 stand 8")
    expect(screen.seat(1)).to_contain_text("Pay 25")
    screen.tap(screen.seat(1).locator(".spot"))
    screen.press("100", "Deal")
    screen.says("Card to seat 1")
    return screen


def test_a_fix_shows_the_last_rounds_new_money_and_the_new_round_goes_on(screen):
    screen.outdate()  # or the money would be shown before the server has the fix
    screen.inspect("after-deal")
    screen.press("Fix the last round")
    expect(screen.page.locator("dialog")).to_contain_text("Undo its last entry")
    screen.inspect("fix-last-round")
    screen.tap(screen.page.locator(".line").last)
    screen.press("A", "Save")
    screen.type_pin("supervisor")
    screen.pull_the_plug()
    screen.press("Mistap", "Approve")
    screen.says("No connection")
    screen.play("T")  # it waits behind the fix, and is for the new round
    screen.reconnect()
    sheet = screen.page.locator("dialog")
    expect(sheet).to_contain_text("Take 25")
    expect(sheet).to_contain_text("If you already paid it, take back 50 in all")
    screen.inspect("last-round-money")
    screen.press("Close")
    screen.settled()
    assert screen.plays() == ["T 9 9 stand A", "T"]
    expect(screen.page.locator(".ways button")).to_have_count(0)


@pytest.mark.parametrize("way", ["fix", "undo"])
def test_undo_opens_the_last_round_again_and_deal_places_the_new_bets(screen, way):
    if way == "fix":
        screen.press("Fix", "Undo its last entry", "Undo")
    else:
        screen.play("undo")
        screen.says("The round is void")
        screen.play("undo")
    screen.approve()
    screen.says("Draw on 9")
    screen.page.reload()
    screen.says("Draw on 9")
    screen.play("A")
    assert nets(screen.settled()) == {1: "-25.00"}
    screen.play("deal")
    assert screen.settled()["round"]["seats"][0]["bet"] == "100.00"


def test_a_ruling_asks_which_round_it_is_for(screen):
    screen.press("More", "Void the round", "The last round")
    screen.approve()
    expect(screen.page.locator("dialog")).to_contain_text("Return 25")
    state = screen.settled()
    assert (state["previous_round"]["status"], state["round"]["status"]) == ("void", "open")
    screen.page.reload()
    screen.press("The last round's money")
    expect(screen.page.locator("dialog")).to_contain_text("Return 25")
