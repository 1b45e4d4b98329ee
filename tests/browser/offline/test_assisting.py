"""With no connection the tablet still prompts, lights the keys, pays and takes corrections."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALL
from tests.forms import option, soup, submit
from tests.house import EVERY_BET
from tests.pit import eventually, nets

pytestmark = pytest.mark.slow

DEAL_THE_SHOE = """() => {
    const isLive = (name) => document.querySelector(`[data-key=${name}]`).ariaDisabled === "false";
    const isSpent = () => document.querySelector(".prompt").textContent.includes("Shuffle now");
    for (let taps = 0; taps < 400 && !isSpent(); taps += 1) {
        const key = isLive("deal") ? "Enter" : isLive("close-insurance") ? "c" : "g";
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
}"""


def live_keys(screen):
    keys = screen.page.locator('.keypad [aria-disabled="false"]')
    return " ".join(keys.evaluate_all("keys => keys.map(key => key.dataset.key)"))


def exceptions(demo, shift):
    def report():
        answer = demo.caller("manager").get(f"shifts/{shift}/report/")
        return answer.status_code == 200 and answer.json()

    return eventually(report)["exceptions"]


def change_rules(demo, table, preset, **rules):
    manager, name = demo.office("manager"), f"changed-{table.code.lower()}"
    editors = soup(manager.get("/admin/tables/ruleset/"))
    submit(
        manager,
        editors.find("a", string=re.compile(f"^{preset}( v1)?$"))["href"],
        name=name,
        **rules,
    )
    page = f"/admin/tables/table/{table.code}/change/"
    submit(manager, page, rules=option(manager.get(page), "rules", f"{name} v1"))


def test_a_round_is_prompted_lit_and_paid_with_no_connection(tablet):
    screen = tablet("las-vegas")
    screen.cut_off()
    screen.bet({2: "25", 5: "100"})
    screen.play("8 A A 8 K ??")
    screen.says("Offer insurance")
    expect(screen.seat(2)).to_contain_text("Insure 12.50")
    assert live_keys(screen) == "close-insurance undo"
    screen.play("close-insurance")
    assert live_keys(screen) == "T J Q K no-blackjack undo"
    screen.play("no-blackjack split 3")
    screen.page.reload()
    screen.says("Seat 2, hand 1 has 11")
    expect(screen.seat(2)).to_have_class(re.compile("turn"))
    screen.play("double 5 undo 9 T stand 6")
    screen.says("Draw on soft 17")
    screen.play("A")
    expect(screen.seat(2).locator(".tag.win")).to_have_text("Pay 502×25")
    screen.says("No connection. Saved on this tablet: 19")
    screen.inspect("offline-paying")
    shown = screen.page.locator(".felt").inner_text()
    screen.reconnect()
    assert nets(screen.settled()) == {2: "50.00", 5: "150.00"}
    expect(screen.prompt).to_have_text("Stand on 18")
    assert screen.page.locator(".felt").inner_text() == shown


def test_the_forecast_prompts_in_the_dealers_language_as_the_server_does(tablet):
    screen = tablet("swedish-casino", lone="on")
    screen.page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['ar'] })")
    screen.page.reload()
    screen.pull_the_plug()
    screen.tap(screen.seat(1).locator(".spot"))
    screen.press("25")
    screen.tap(screen.page.locator("dialog .go"))
    screen.play("A 9 6")
    expect(screen.page.locator(".away")).to_contain_text("4")
    forecast = screen.prompt.locator("strong").inner_text()
    screen.inspect("offline-arabic")
    screen.reconnect()
    screen.settled()
    told = screen.table.get(f"tables/{screen.table.code}/", headers={"Accept-Language": "ar"})
    assert forecast == told.json()["next"]["prompt"] != "Seat 1 has soft 17"


def test_online_a_tap_shows_before_it_is_answered(tablet):
    screen, held = tablet("swedish-casino"), []
    screen.page.route("**/rounds/", lambda route: held.append(route))
    screen.bet({1: "25"})
    screen.play("A 9 K")
    expect(screen.seat(1)).to_contain_text("Pay 37.50")
    assert screen.table.state()["round"] is None
    screen.page.unroute("**/rounds/")
    assert nets(screen.settled()) == {1: "37.50"}


def test_fixes_are_previewed_and_saved_offline_in_rounds_that_have_no_id_yet(tablet):
    screen = tablet("swedish-casino", SMALL)
    screen.cut_off()
    screen.bet({1: "25", 2: "25"})
    screen.play("T 5 9 9 6 8")
    screen.press("Fix", "Seat 1 stood before the 8")
    screen.says("Seat 2 has 19")
    expect(screen.seat(1)).to_contain_text("If you already took it, pay out 25 in all")
    screen.play("stand 8 deal")
    screen.press("Fix the last round")
    screen.tap(screen.page.locator(".line").last)
    screen.press("A")
    expect(screen.page.locator(".reading .tag.lose")).to_have_text(["Take 25", "Take 25"])
    screen.press("Save")
    expect(screen.page.locator("dialog")).not_to_contain_text("Call the pit")
    screen.approve()
    expect(screen.page.locator("dialog")).to_contain_text("take back 50 in all")
    screen.press("Close")
    screen.play("7")
    screen.press("Last rounds")
    expect(screen.page.locator("dialog .past")).to_have_count(2)
    screen.press("Close")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 5 9 9 6 stand 8 stand A", "7"]
    expect(screen.page.locator("dialog")).to_have_count(0)


def test_what_the_server_would_refuse_is_asked_about_at_once_and_holds_up_nothing(tablet):
    screen = tablet("swedish-casino", max_bet="50")
    screen.cut_off()
    screen.bet({1: "100"})
    expect(screen.page.locator("dialog")).to_contain_text("the limits are 5 to 50")
    screen.press("Close")
    screen.bet({1: "25"})
    screen.play("T 9 9 stand 8 undo")
    screen.page.reload()
    expect(screen.page.locator("dialog")).to_contain_text("a supervisor has to approve")
    screen.press("Close")
    screen.play("deal 5 9 6")
    screen.press("More", "Double for less", "5", "OK")
    expect(screen.page.locator("dialog")).to_contain_text("The amount must be 25.")
    screen.press("Close")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 9 9 stand 8", "5 9 6"]


def test_a_pin_that_a_reload_has_lost_is_asked_for_again(tablet):
    screen = tablet("swedish-casino")
    screen.cut_off()
    screen.bet({1: "25"})
    screen.play("T 9 9 stand 8 undo")
    screen.approve()
    screen.play("A deal 5")
    screen.page.reload()
    screen.says("Dealer's up card")
    screen.reconnect()
    screen.press("Supervisor's PIN")
    screen.approve()
    screen.settled()
    assert screen.plays() == ["T 9 9 stand A", "5"]


def test_a_side_bet_asks_for_a_suit_offline_only_where_it_matters(tablet):
    screen = tablet("classic-peek", overrides=EVERY_BET)
    screen.table.bet({1: 10, "1/pairs": 5})
    screen.says("Card to seat 1")
    screen.cut_off()
    screen.play("T 7 9 ?? stand K deal 8 7 8 ??")
    screen.says("Which suit is the 8 on seat 1?")
    screen.play("h d")
    expect(screen.seat(1)).to_contain_text("Pay 60")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 7 9 ?? stand K", "8 7 8 ?? suit:1=8h suit:1=8d"]


def test_a_hole_card_that_the_server_hides_stops_the_forecast_for_one_round_only(tablet):
    screen = tablet("classic-peek")
    screen.table.deal("T 9 9 8", {1: 25})
    screen.says("Seat 1 has 19")
    screen.cut_off()
    screen.says("pay by your own count")
    screen.play("stand deal A 5 K ??")
    expect(screen.seat(1)).to_contain_text("Pay 37.50")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 9 9 8 stand", "A 5 K ??"]


def test_when_the_server_pays_otherwise_the_dealer_and_the_report_are_told(demo, tablet):
    screen = tablet("swedish-casino")
    screen.cut_off()
    change_rules(demo, screen.table, "swedish-casino", blackjack_pays="6:5")
    screen.press("New shoe")
    screen.bet({1: "25", 3: "100"})
    screen.play("T A 9 9 K stand 8")
    expect(screen.seat(3)).to_contain_text("Paid 150")
    screen.play("deal T T 9 9 9 stand stand 8")
    screen.reconnect()
    screen.says("seat 3: the screen gave the player 30 too much")
    screen.settled()
    screen.page.reload()
    screen.says("seat 3: the screen gave the player 30 too much")
    screen.inspect("disagreement")
    screen.press("Differences: 1", "OK")
    expect(screen.prompt).not_to_contain_text("too much")
    [line] = [e for e in exceptions(demo, screen.table.close_shift()) if e["kind"] != "setup"]
    seats = [{"seat": 3, "shown": "150.00", "due": "120.00"}]
    assert (line["type"], line["entry"]["seats"], line["worth"]) == ("disagreement", seats, "30.00")


def test_a_round_that_the_server_ends_sooner_is_held_to_what_was_shown(demo, tablet):
    screen = tablet("las-vegas")
    screen.cut_off()
    change_rules(demo, screen.table, "las-vegas", dealer_hits_soft_17=None)
    screen.press("New shoe")
    screen.bet({1: "25"})
    screen.play("T 6 9 ?? stand A 3")
    expect(screen.seat(1)).to_contain_text("Take 25")
    screen.reconnect()
    screen.says("Refused: 3")
    screen.press("Leave it out")
    screen.says("seat 1: the screen gave the player 50 too little")
    screen.settled()
    assert "disagreement" in [e["type"] for e in exceptions(demo, screen.table.close_shift())]


def test_a_round_that_the_server_ends_later_is_closed_as_shown_and_moves_no_time(demo, tablet):
    screen = tablet("classic-peek")
    shift = screen.table.state()["shift"]["id"]
    screen.cut_off()
    change_rules(demo, screen.table, "classic-peek", dealer_hits_soft_17="on", blackjack_pays="6:5")
    screen.press("New shoe")
    screen.bet({1: "25"})
    screen.play("A 6 K ?? deal T 6 9 ?? stand A deal A 5 K ??")
    dealt = datetime.now(UTC)
    screen.reconnect()
    screen.press("Close as paid")
    screen.approve()
    screen.settled()

    def rounds():
        found = demo.caller("auditor").get("rounds/", params={"shift": shift}).json()["results"]
        return len(found) == 3 and found

    assert all(datetime.fromisoformat(each["began"]) < dealt for each in eventually(rounds))
    assert screen.plays()[1] == "T 6 9 ?? stand A as-paid=1:25.00"


def test_an_older_copy_of_the_rules_forecasts_nothing_until_the_page_is_reloaded(tablet):
    screen = tablet("swedish-casino").outdate()
    screen.cut_off()
    screen.bet({1: "25"})
    screen.play("A 9 K")
    screen.says("pay by your own count")
    expect(screen.page.locator(".tag")).to_have_count(0)
    screen.page.evaluate("sessionStorage.clear()")
    screen.page.reload()
    expect(screen.seat(1)).to_contain_text("Pay 37.50")


def test_a_training_table_deals_a_whole_shoe_of_its_own_even_offline(demo, tablet):
    screen = tablet("swedish-casino")
    screen.alter_page("delete document.body.dataset.demo")
    screen.page.reload()
    screen.says("Place the bets")
    expect(screen.key("demo")).to_have_count(0)

    screen.table = demo.add_table("SCHOOL", "swedish-casino", training="on")
    screen.open().says("Place the bets")
    expect(screen.page.locator("h1")).to_contain_text("SCHOOL (training)")
    screen.cut_off()
    screen.bet(dict.fromkeys(range(1, 8), "5"))
    screen.press("Deal a card")
    screen.says("Card to seat 2")
    screen.page.evaluate(DEAL_THE_SHOE)
    screen.inspect("training")
    screen.reconnect()
    assert screen.settled()["next"]["shuffle"]


@pytest.mark.parametrize("lack", ["AbortSignal.timeout", "Array.prototype.findLast", "window.CSS"])
def test_an_old_browser_gets_a_plain_message(demo, new_page, lack):
    page = new_page()
    page.add_init_script(f"delete {lack}")
    page.goto(f"{demo.url}/table/")
    expect(page.get_by_role("heading")).to_have_text(
        "This browser is too old for the dealer's screen."
    )
    expect(page.locator("main")).to_contain_text("Chrome and Edge 105, Safari 16 and Firefox 121")
