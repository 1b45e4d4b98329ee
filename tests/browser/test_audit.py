import re

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.pit import eventually
from tests.served import pitbook

pytestmark = pytest.mark.slow

DESK = {"width": 1440, "height": 900}


@pytest.mark.usefixtures("alerts")
def test_from_a_players_complaint_to_a_decided_dispute_and_a_verified_bundle(
    demo, tablet, new_page, tmp_path
):
    screen = tablet("classic-peek")
    screen.bet({1: "25", 3: "100"})
    screen.play("9 T A 9 Q ?? insure:1 close-insurance K")
    round = screen.settled()["round"]["id"]
    screen.press("More", "Open a dispute", re.compile(round), "Seat 3", "1", "0", "0")
    screen.page.get_by_label("The player's claim").fill("I was not paid my insurance")
    screen.page.get_by_label("Staff number").tap()
    screen.type_pin("supervisor")
    screen.inspect("dispute")
    screen.press("Open it")
    screen.page.get_by_text("An auditor will decide it").wait_for()

    desk = sign_in(new_page(DESK), demo, "auditor", "/inbox/")
    eventually(lambda: desk.reload() and round in desk.locator("#content").inner_text())
    inspect(desk, "queue")
    desk.get_by_role("link", name="Find a round").click()
    desk.get_by_label("Table").select_option(screen.table.code)
    desk.get_by_label("Around").fill(desk.evaluate(HOUSE_TIME))
    desk.get_by_label("Seat:").select_option("3")
    desk.get_by_label("With").select_option("Insurance was offered")
    search, found = desk.get_by_role("button", name="Search"), desk.get_by_role("link", name=round)
    eventually(lambda: search.click() or desk.wait_for_load_state() or found.count())
    inspect(desk, "search")
    found.click()

    expect(desk.locator("#payouts")).to_contain_text("Insurance 12.50 pays 2:1")
    felt = desk.locator(".felt:visible")
    expect(felt.locator(".dealer")).to_contain_text("21")
    desk.get_by_role("button", name="Back").click()
    expect(felt.locator(".card.back")).to_be_visible()
    desk.get_by_label("This seat").select_option("3")
    desk.get_by_label("or had").select_option("insure")
    desk.get_by_role("button", name="Work it out").click()
    expect(desk.locator(".answer")).to_contain_text("a difference of +100.00")
    inspect(desk, "round")
    desk.get_by_role("button", name="Attach to dispute").click()

    desk.get_by_label("Uphold").check()
    desk.get_by_label("Sum owed").fill("100")
    desk.get_by_label("Reason").fill("The video shows 50 on the insurance line.")
    inspect(desk, "deciding")
    desk.get_by_role("button", name="Decide").click()
    with desk.expect_download(timeout=60_000) as download:
        desk.get_by_role("link", name="Evidence bundle").click(no_wait_after=True)
    key = demo.caller("auditor").get("checkpoint/keys/").text.strip()
    done = pitbook(tmp_path / "nowhere", "verify", download.value.path(), "--key", key)
    assert (done.returncode, "upheld 100.00" in done.stdout) == (0, True)


HOUSE_TIME = (
    """new Date().toLocaleTimeString("sv", {timeZone: "Europe/Stockholm", timeStyle: "short"})"""
)


def test_a_report_printed_from_the_browser_keeps_its_last_column(demo, new_page):
    desk = sign_in(new_page(DESK), demo, "manager", "/reports/pit/")
    desk.emulate_media(media="print")
    desk.set_viewport_size({"width": 700, "height": 1000})  # an A4 sheet, less its margins
    expect(desk.get_by_role("columnheader", name="Drop variance").last).to_be_visible()
    edges = "cells => Math.max(...cells.map(cell => cell.getBoundingClientRect().right))"
    assert desk.locator(".sheet th").evaluate_all(edges) <= 700


def test_a_tap_on_a_figure_leads_to_what_lies_behind_its_row(demo, new_page):
    day = eventually(lambda: demo.caller("auditor").get("shifts/").json()["results"])[0]
    desk = sign_in(new_page(DESK), demo, "manager", f"/reports/pit/?first={day['gaming_day']}")
    row = desk.locator("tbody tr", has=desk.get_by_role("link", name="BJ1", exact=True)).first
    row.locator("td.number").first.click()
    expect(desk).to_have_url(re.compile("table=BJ1"))
