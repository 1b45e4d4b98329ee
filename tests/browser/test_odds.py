"""Where a manager and an auditor meet the odds, and a dealer the three readings."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.pit import nets

pytestmark = pytest.mark.slow

DESK = {"width": 1280, "height": 900}


def test_the_editor_shows_the_edge_of_what_is_typed_and_a_table_deals_it(demo, new_page, tablet):
    desk = sign_in(new_page(DESK), demo, "manager", "/admin/tables/ruleset/")
    desk.get_by_role("link", name="swedish-pub").first.click()
    panel = desk.locator("#game-edge")
    expect(panel).to_contain_text("House edge under best play: 5.740%.")
    desk.fill("[name=name]", "our pub")
    for name in ("hit_soft_21", "double_split_ten_ace", "second_card_after_insurance"):
        desk.check(f"[name={name}]")
    expect(panel).to_contain_text("Under swedish-pub v1 it is 5.740%.")
    expect(panel).to_contain_text("A soft 21 may hit: +0.000%")
    expect(panel).not_to_contain_text("…")
    expect(panel).to_be_in_viewport()
    inspect(desk, "rule-editor-edge")
    desk.click("[name=_save]")

    screen = tablet("swedish-casino")
    desk.goto(f"{demo.url}/admin/tables/table/{screen.table.code}/change/")
    desk.select_option("[name=rules]", label="our pub v1")
    desk.click("[name=_save]")
    screen.press("New shoe")
    screen.bet({1: "100"})
    screen.play("K A K close-insurance")
    screen.says("Dealer's second card")
    screen.play("5 split A 9")
    screen.says("soft 21")
    screen.inspect("early-second-card")
    screen.play("double 9 stand 2")
    assert nets(screen.settled()) == {1: "300.00"}

    path = f"/admin/audit/round/{screen.table.state()['round']['id']}/change/"
    auditor = sign_in(new_page(DESK), demo, "auditor", path)
    auditor.get_by_role("link", name="What each choice was worth").click()
    expect(auditor.locator("#choices tbody tr")).to_have_count(4)
    inspect(auditor, "choices")


def test_the_editor_says_so_when_it_cannot_get_the_edge(demo, new_page):
    page = new_page()
    sign_in(page, demo, "manager", "/admin/tables/ruleset/1/change/")
    expect(page.locator("#game-edge")).to_contain_text("House edge under best play")
    page.route("**/edges/**", lambda route: route.abort())
    page.locator("[name=blackjack_pays]").fill("2:1")
    expect(page.locator("#game-edge")).to_contain_text("could not be worked out")
