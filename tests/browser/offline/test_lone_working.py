"""A croupier with nobody to approve anything."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALL, inspect, sign_in
from tests.pit import eventually

pytestmark = pytest.mark.slow


def count(screen, hundreds):
    screen.page.locator("dialog").last.locator('[name="100.00"]').fill(str(hundreds))
    screen.press("OK")


@pytest.mark.parametrize("outage", [False, True])
def test_a_reason_takes_the_place_of_every_pin(demo, tablet, new_page, outage):
    screen = tablet("swedish-casino", SMALL, lone="on", max_bet="50")
    shift = screen.table.state()["shift"]["id"]
    if outage:
        screen.cut_off()
    screen.bet({1: "25"})
    screen.play("T 9 9 stand 8 undo")
    expect(screen.page.locator("dialog")).to_contain_text("You work alone")
    screen.inspect("lone-reason")
    screen.press("Mistap", "OK")
    screen.says("Draw on 9")
    screen.play("A")
    screen.bet({1: "100"})
    screen.press(*["Accept it"] * (not outage), "Dealer's error", "OK")
    screen.play("T 9")
    screen.press("More", "Void the round", "Equipment fault", "OK")
    expect(screen.seat(1)).to_contain_text("Return 100")
    screen.press("More", "Change the shift")
    count(screen, 200)
    message = "Total 20,000" if outage else "Tray variance -25."
    expect(screen.page.get_by_role("heading", name=message)).to_be_visible()
    screen.press("OK")
    screen.says("Place the bets")
    screen.page.reload()
    screen.bet({1: "25"})
    screen.play("5")
    screen.reconnect()
    assert screen.settled()["shift"]["id"] > shift
    assert screen.plays() == ["5"]
    items = screen.table.supervisor.get(f"shifts/{shift}/reviews/").json()["items"]
    worths = ["50.00", "100.00", "100.00", "25.00"]
    assert [(item["why"], item["worth"]) for item in items] == [("lone", each) for each in worths]
    review = sign_in(new_page(), demo, "manager", f"/review/?shift={shift}")
    expect(review.locator("h3")).to_have_count(4)
    inspect(review, "lone-review")


def test_a_count_that_was_made_alone_asks_for_pins_if_the_table_has_been_changed(demo, tablet):
    screen = tablet("swedish-casino", lone="on")
    screen.cut_off()
    screen.press("More", "Close the shift")
    count(screen, 200)
    screen.press("OK")
    demo.equip(screen.table, lone=None)
    screen.reconnect()
    expect(screen.prompt).to_contain_text("Supervisor's PIN")  # the tablet has heard of the change
    for role, username in (("supervisor", "supervisor"), ("witness", "dealer")):
        for part in ("number", "pin"):
            screen.page.fill(f"[name={role}-{part}]", demo.member(username)[part])
    screen.press("OK")
    assert screen.settled()["shift"] is None


def test_a_slip_in_a_count_is_caught_and_the_count_outlives_an_opening_from_the_pit(demo, tablet):
    screen = tablet("swedish-casino", lone="on")
    screen.table.close_shift()
    screen.says("open the shift")
    screen.cut_off()
    screen.press("Open the shift")
    count(screen, 16)
    screen.press("Recount")
    count(screen, 161)
    screen.press("OK")
    screen.bet({1: "25"})
    screen.press("More", "Close the shift")
    expect(screen.page.locator("dialog")).to_contain_text("Finish the round first")
    screen.press("Close")
    screen.play("A 9 K")
    screen.table.open_shift()
    screen.reconnect()
    screen.press("Enter it now")
    screen.settled()
    assert screen.plays() == ["A 9 K"]
    path, manager = f"shifts/{screen.table.close_shift()}/report/", demo.caller("manager")
    eventually(lambda: manager.get(path).status_code == 200)
    assert manager.get(path).json()["opener"] == "16100.00"
