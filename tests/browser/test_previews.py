"""Seeing what a fix would give before it is saved."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALL
from tests.pit import nets

pytestmark = pytest.mark.slow

BETS = {1: 10, 2: 25, 3: 5}
ALL_WIN = "J 5 9 7 6 6 4 ?? 4 stand 9 stand 5 stand Q"
TWO_WAYS = "T T 7 6 6 ?? 5 2 stand"  # had the 5 been a 2, the next 2 might be either seat's


def test_the_money_is_shown_before_a_fix_is_saved(tablet):
    screen = tablet("classic-peek", SMALL)
    before = screen.table.deal(ALL_WIN, BETS)
    screen.says("Stand on 17")
    screen.replace(9, "5")
    tags = screen.page.locator(".reading .tag > :first-child")
    expect(tags).to_have_text(["Pay 10", "Pay 25", "Pay 5"])
    screen.inspect("one-reading")
    assert screen.table.state()["seq"] == before["seq"]
    screen.press("Save")
    screen.approve()
    expect(screen.seat(1)).to_contain_text("21")
    assert nets(screen.settled()) == nets(before)

    screen.replace(9, "4")
    screen.press("Close")
    assert screen.settled()["round"]["step"] == before["round"]["step"] + 1


@pytest.mark.parametrize(
    ("chosen", "totals"), [("stay on their hands", [18, 18]), ("move to other hands", [20, 16])]
)
def test_both_readings_are_shown_and_the_one_that_is_tapped_is_saved(tablet, chosen, totals):
    screen = tablet("classic-peek", SMALL)
    screen.table.deal(TWO_WAYS, {1: 10, 2: 10})
    expect(screen.seat(2)).to_contain_text("18")
    screen.replace(7, "2")
    second_seats = screen.page.locator('.reading [data-past-seat="2"]')
    expect(second_seats).to_contain_text(["18", "16"])
    screen.inspect("two-readings")
    screen.press(f"Save: later cards {chosen}")
    expect(screen.seat(1)).to_contain_text(str(totals[0]))
    assert [seat["hands"][0]["total"] for seat in screen.settled()["round"]["seats"]] == totals


def test_a_fix_says_what_it_drops_or_why_it_is_refused_and_is_saved_unseen_offline(tablet):
    screen = tablet("swedish-casino", SMALL).outdate()
    screen.table.deal("8 7 8 split 3 5", {1: 10})
    screen.says("hand 1 has 11")
    screen.replace(3, "Surrender")
    expect(screen.page.locator("dialog")).to_contain_text("Nothing was changed.")
    screen.press("Close")
    screen.replace(3, "9")
    expect(screen.page.locator("dialog")).to_contain_text("Entries that would be dropped: 3")
    screen.inspect("dropping")
    screen.press("Close", "Fix")
    screen.tap(screen.page.locator(".line").last)
    screen.cut_off()
    screen.press("6")
    screen.says("Saved on this tablet: 1")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["8 7 8 split 3 6"]


def test_a_fix_that_would_show_a_readers_hole_card_is_only_offered_to_be_saved(demo, tablet):
    screen = tablet("las-vegas", cards_from="reader")
    screen.table.bet({1: 10})
    demo.add_reader(screen.table).play("9h 7d 7s 5c")
    screen.says("Seat 1 has 16")
    screen.replace(2, "K")
    expect(screen.page.locator("dialog")).to_contain_text("give away the hole card")
    expect(screen.page.locator("dialog .past")).to_have_count(0)
    screen.press("Save")
    screen.approve()
    expect(screen.page.locator(".dealer")).to_contain_text("K")


@pytest.mark.parametrize("by", ["pin", "call"])
def test_a_stake_that_changes_after_a_card_is_out_needs_a_supervisor(tablet, by):
    screen = tablet("hungarian")
    screen.bet({1: "25"})
    screen.play("T 6")
    screen.settled()
    screen.tap(screen.seat(1).locator(".spot"))
    screen.press("100", "Correct the bets", "Save")
    expect(screen.page.locator("dialog")).to_contain_text("a supervisor approves a change of bet")
    if by == "pin":
        screen.approve()
    else:
        screen.press("Call the pit")
        screen.says("The pit has been called")
        answer = {"call": screen.table.state()["call"]["id"], "approved": True, "reason": "Seen"}
        screen.table.accept("answers", answer, screen.table.supervisor)
    assert screen.settled()["round"]["seats"][0]["bet"] == "100.00"
