import re

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.forms import option, submit
from tests.pit import nets

pytestmark = pytest.mark.slow


def test_a_manager_offers_every_bet_and_a_dealer_deals_them(demo, tablet, new_page):
    desk = sign_in(
        new_page({"width": 1280, "height": 900}), demo, "manager", "/admin/tables/ruleset/"
    )
    desk.get_by_role("link", name="las-vegas").first.click()
    desk.fill("[name=name]", "every-bet")
    desk.fill("[name=bettors_per_seat]", "3")
    for tick in ("[name=tip_bets]", "[value=pairs]", "[value=poker]", "[value=over-under]"):
        desk.check(tick)
    expect(desk.locator(".edge").first).to_contain_text("Pairs: house edge 6.11%")
    desk.fill("[name=decks]", "8")
    desk.locator("[data-name=flush]").get_by_label("Pays").fill("9")
    expect(desk.locator(".edge.bad")).to_contain_text("favours the player")
    desk.select_option("[data-library=own]", "any-pair")
    own = desk.locator("[data-kind=own]")
    expect(own).to_contain_text("7.470%, or 1 in 13.4")
    own.get_by_role("button", name="Add a line").click()
    own.get_by_label("Name", exact=True).last.fill("Three")
    own.get_by_label("Cards of one rank").last.fill("3")
    expect(own).to_contain_text("This line can never pay.")
    inspect(desk, "rule-editor")
    own.get_by_role("button", name="Remove", exact=True).last.click()
    desk.click("[name=_save]")
    desk.check("[name=confirmed]")
    desk.click("[name=_save]")

    screen, manager = tablet(), demo.office("manager")
    page = f"/admin/tables/table/{screen.table.code}/change/"
    submit(manager, page, rules=option(manager.get(page), "rules", "every-bet v1"))
    screen.press("New shoe")
    expect(screen.key("h")).to_be_visible()
    screen.tap(screen.seat(3).locator(".spot"))
    screen.press(
        "100", re.compile("Behind 1"), "25", re.compile("Tip"), "1", re.compile("Pairs"), "5"
    )
    expect(screen.page.get_by_role("button", name="any-pair")).to_be_visible()
    screen.inspect("other-bets")
    screen.press("Deal")
    screen.play("8 A 8 ??")
    for suit in "hd":
        screen.settled()
        screen.says("Which suit is the 8 on seat 3?")
        screen.play(suit)
    expect(screen.seat(3).locator(".tag.win")).to_contain_text("PairsPay 60")
    screen.inspect("other-bets-insurance")
    screen.press("Behind", re.compile("Insure"))
    screen.play("close-insurance no-blackjack split")
    screen.settled()
    screen.press("Behind", re.compile("Does not follow"))
    screen.play("A stand 9 stand 7")
    assert nets(screen.settled()) == {3: "73.50"}
    screen.inspect("other-bets-paid")


@pytest.mark.parametrize(
    ("language", "stand", "typed"), [("sv", "Stanna", "1 250,5"), ("ar", "وقوف", "١٢٥٠٫٥")]
)
def test_the_tablet_takes_up_the_dealers_language(demo, tablet, language, stand, typed):
    admin, screen = demo.office("admin"), tablet()
    number = str(900 + len(stand))
    person = {"name": language, "username": language, "roles": "dealer", "language": language}
    submit(admin, "/admin/tables/staff/add/", **person, number=number, new_pin="1234")
    screen.table.accept("dealer/sign-in", {"number": number, "pin": "1234"})
    expect(screen.key("stand")).to_have_text(stand)
    screen.tap(screen.seat(1).locator(".spot"))
    screen.tap(screen.page.locator("dialog .choices .key").nth(1))
    screen.page.locator("dialog input").fill(typed)
    screen.page.keyboard.press("Enter")
    screen.tap(screen.page.locator("dialog .choices .go", has_not_text="OK"))
    screen.play("T 9 9 ?? stand 8")
    assert nets(screen.settled()) == {1: "1250.50"}
    assert "Stand on" not in screen.prompt.inner_text()
    assert screen.seat(1).bounding_box()["x"] < screen.seat(7).bounding_box()["x"]
    assert screen.page.evaluate("document.dir") == ("rtl" if language == "ar" else "ltr")
    screen.inspect(f"in-{language}")
