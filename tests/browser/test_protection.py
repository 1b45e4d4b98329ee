from datetime import UTC, datetime

import psycopg
import pytest
from playwright.sync_api import expect

from tables.records.envelope import decode
from tests.browser.tablet import inspect, sign_in
from tests.pit import eventually

pytestmark = pytest.mark.slow


def test_a_change_of_cards_is_recorded_from_the_menu(tablet, demo):
    screen = tablet()
    seq = screen.table.state()["seq"]
    screen.press("More", "New shoe, with new cards")
    assert screen.settled()["seq"] == seq + 1
    with psycopg.connect(demo.keys["database_url"]) as database:
        last = "SELECT body FROM trail WHERE stream = %s AND seq = %s"
        [body] = database.execute(last, [screen.table.code, seq + 1]).fetchone()
    assert decode(body).entry == {"new_cards": True}


def test_the_demos_counter_and_short_shoe_are_found_and_worked_through(demo, new_page):
    def findings():
        return demo.caller("surveillance").get("findings/?status=open").json()["results"]

    eventually(lambda: len(findings()) >= 2, timeout=150)
    page = sign_in(new_page({"width": 1280, "height": 900}), demo, "surveillance", "/admin/")
    inspect(page, "surveillance-home")
    page.get_by_role("link", name="Findings", exact=True).click()
    inspect(page, "findings")
    for name, title in ("short-shoe", "missing cards: Tens"), ("counter", "counting cards"):
        page.get_by_role("link", name=title).click()
        eventually(lambda: page.reload() and page.get_by_text("CAM-BJ").count(), timeout=150)
        expect(page.locator("figure.chart path").first).to_be_visible()
        inspect(page, f"finding-{name}")
        page.go_back()
    page.get_by_role("link", name="counting cards").click()
    expect(page.locator("#content")).to_contain_text("Blue cap")
    page.get_by_label("What was seen").fill("Watched the video, and asked them to bet flat.")
    page.get_by_role("button", name="Close the finding").click()
    expect(page.get_by_label("Lately closed")).to_contain_text("counting cards")
    first = findings()[0]["since"][:10]
    for name, path in (
        ("luck", f"/luck/?first={first}&last={datetime.now(UTC).date()}"),
        ("pit-watched", "/pit/"),
    ):
        page.goto(demo.url + path)
        inspect(page, name)
