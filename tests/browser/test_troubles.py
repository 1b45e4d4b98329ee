"""The screens say truly what stands in their way."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import sign_in
from tests.forms import soup, submit

pytestmark = pytest.mark.slow

ANSWERS = [
    ({"status": 503, "json": {"code": "database-away"}}, "cannot reach its database"),
    ({"status": 503, "json": {"code": "trail-damaged"}}, "record is damaged"),
    ({"status": 500, "body": "<h1>Server Error</h1>"}, "has failed (error 500)"),
    ({"status": 502, "body": ""}, "has failed (error 502)"),
    ({"status": 200, "body": "<h1>Sign in to the Wi-Fi</h1>"}, "in place of the server"),
    ({"status": 403, "json": {"blocked": True}}, "in place of the server"),
]


def test_a_failing_server_is_told_from_no_connection_and_the_taps_are_kept(tablet):
    screen = tablet("swedish-restaurant")
    screen.bet({1: "25"})
    screen.settled()
    screen.cut_off()
    screen.play("T 9")
    for answer, words in ANSWERS:
        screen.page.route("**/api/**", lambda route, _, answer=answer: route.fulfill(**answer))
        screen.says(words)
        expect(screen.prompt).not_to_contain_text("No connection")
        screen.says("Saved on this tablet: 2")
    screen.inspect("server-trouble")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 9"]


def test_a_token_that_may_not_deal_is_not_taken_for_no_connection(demo, tablet):
    screen = tablet("swedish-restaurant")
    screen.page.goto(f"{screen.url}/table/#table=BJ1&token={screen.table.token}")
    expect(screen.page.locator("h1")).to_have_text("This tablet may not deal at this table.")
    screen.press("Pair again")
    expect(screen.page.get_by_label("Pairing code")).to_be_visible()


def test_the_pit_screen_tells_no_contact_from_a_fault_and_from_a_lost_role(demo, new_page):
    admin = demo.office("admin")
    [row] = [
        row
        for row in soup(admin.get("/admin/tables/staff/")).select("tbody tr")
        if "upervisor" in row.text
    ][:1]
    account = row.select_one("a")["href"]
    pit = sign_in(new_page(), demo, "supervisor", "/pit/")
    notice = pit.locator("#stale")
    pit.route("**/pit/", lambda route: route.fulfill(status=502, body="<h1>502 Bad Gateway</h1>"))
    expect(notice).to_have_text("502 Bad Gateway")
    pit.route("**/pit/", lambda route: route.abort())
    expect(notice).to_contain_text("No contact with the server")
    pit.unroute("**/pit/")
    expect(notice).to_be_hidden()
    submit(admin, account, roles="cashier")
    try:
        expect(pit.locator("h1")).to_contain_text("Forbidden")
    finally:
        submit(admin, account, roles="supervisor")


def test_a_repeating_bet_goes_with_its_seat(demo, tablet):
    screen = tablet("swedish-restaurant")
    screen.bet({2: "25", 7: "100"})
    screen.play("A A 5")
    screen.settled()
    screen.play("K K ??")
    screen.settled()
    demo.equip(screen.table, seats=5)
    screen.press("New shoe")
    assert screen.settled()["limits"]["seats"] == 5
    expect(screen.seat(7)).to_contain_text("Pay 150")  # it is still to be paid
    screen.play("deal")
    assert [seat["seat"] for seat in screen.settled()["round"]["seats"]] == [2]
    expect(screen.page.locator(".seat")).to_have_count(5)


def test_a_bet_that_was_dealt_in_an_outage_on_a_seat_since_removed_is_paid(demo, tablet):
    screen = tablet("swedish-restaurant")
    screen.cut_off()
    screen.bet({2: "25", 7: "100"})
    demo.equip(screen.table, seats=5)
    screen.reconnect()
    assert [seat["seat"] for seat in screen.settled()["round"]["seats"]] == [2, 7]
    screen.play("T T 9 T T ?? stand stand T")
    assert [seat["net"] for seat in screen.settled()["round"]["seats"]] == ["25.00", "100.00"]
    expect(screen.page.locator(".seat").nth(6)).to_contain_text("100")
    screen.inspect("removed-seat")


def test_a_bet_in_an_outage_on_a_seat_that_was_already_removed_can_be_cleared(demo, tablet):
    screen = tablet("swedish-restaurant")
    screen.cut_off()
    demo.equip(screen.table, seats=5)
    screen.bet({2: "25", 7: "100"})
    screen.reconnect()
    screen.says("This table has 5 seats")
    screen.press("Change it", "Bets")
    screen.tap(screen.page.locator(".key.bet").nth(6))
    screen.press("Clear the seat", "Deal")
    screen.says("Card to seat 2")
