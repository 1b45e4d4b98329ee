import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.forms import soup
from tests.pit import eventually

pytestmark = pytest.mark.slow

DESK = {"width": 1440, "height": 900}


def test_a_buy_in_a_fill_and_a_blind_count_reach_the_managers_page(demo, tablet, new_page):
    screen = tablet("swedish-restaurant")
    shift = screen.settled()["shift"]["id"]
    screen.press("Buy-in", "500")
    assert screen.taps == 2
    screen.settled()
    screen.press("More", "Fill")
    screen.page.get_by_label("100", exact=True).fill("10")
    screen.page.get_by_label("Supervisor's number").tap()
    screen.type_pin("supervisor")
    screen.press("OK")
    screen.page.get_by_text("now waits for the cashier").wait_for()
    screen.press("Close")

    cage = sign_in(new_page(DESK), demo, "cashier", "/cage/")
    cage.get_by_role("row").filter(has_text="waiting").get_by_role("link", name="Fill").click()
    inspect(cage, "slip")
    cage.get_by_role("button", name="Confirm these chips").click()

    tray = demo.office("supervisor").get(f"/tray/{shift}/")
    opener = float(soup(tray).select_one("td.number").text.replace(",", ""))
    screen.press("More", "Close the shift")
    screen.page.get_by_label("0.50").fill(str(int(2 * (opener + 500 - 25))))
    for label, who in (("Supervisor's number", "supervisor"), ("Dealer's number", "dealer")):
        screen.page.get_by_label(label).tap()
        screen.type_pin(who)
    screen.inspect("count")
    screen.press("OK")
    expect(screen.page.locator("dialog")).to_contain_text("Tray variance -25")

    desk = sign_in(new_page(DESK), demo, "manager", "/reports/pit/")
    attention = desk.get_by_label("Needs attention")
    eventually(lambda: desk.reload() and "Tray variance -500.00" in attention.inner_text())
    inspect(desk, "manager")
    attention.get_by_role("row").filter(has_text="-500.00").get_by_role(
        "link", name="-500.00"
    ).click()
    inspect(desk, "shift-report")
    with desk.expect_download() as download:
        desk.get_by_role("link", name="PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
