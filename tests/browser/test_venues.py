import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.forms import option, submit
from tests.pit import eventually

pytestmark = pytest.mark.slow


def test_chips_are_cashed_and_the_terminal_is_read_with_no_network(tablet, demo):
    screen = tablet(lone="on", terminal="on", cashes_chips="on")
    shift = screen.table.state()["shift"]["id"]
    screen.cut_off()
    screen.press("Buy-in", "Cashless", "500")
    screen.press("More", "Cash out chips")
    screen.inspect("cash-out")
    screen.press("2,000", "Cancel it")
    screen.press("More", "Cash out chips", "200", "OK", "More", "Close the shift")
    screen.page.get_by_label("The card terminal's total").fill("520.50")
    screen.inspect("terminal")
    screen.press("OK")
    screen.page.reload()
    screen.reconnect()
    assert screen.settled()["shift"] is None
    manager = demo.caller("manager")
    eventually(lambda: manager.get(f"shifts/{shift}/report/").status_code == 200)
    report = manager.get(f"shifts/{shift}/report/").json()
    figures = [report[name] for name in ("gross_buy_ins", "cashed", "terminal_variance")]
    assert figures == ["500.00", "200.00", "20.50"]


def test_the_pit_screen_stays_on_the_venue_that_was_chosen(demo, new_page):
    admin, table = demo.office("admin"), demo.unused_table("swedish-restaurant")
    submit(admin, "/admin/tables/venue/add/", name="Harbour", licensed_until="2020-01-01")
    form = f"/admin/tables/table/{table.code}/change/"
    submit(admin, form, venue=option(admin.get(form), "venue", "Harbour"))
    page = sign_in(new_page(), demo, "manager", "/pit/")
    page.get_by_role("link", name="Harbour").click()
    table.bet({1: 10})
    expect(page.locator("section.tile")).to_contain_text([table.state()["round"]["id"]])
    expect(page.locator("section.tile")).to_have_count(1)
    inspect(page, "pit-venue")
    page.goto(f"{demo.url}/admin/tables/venue/1/change/")
    inspect(page, "venue")
