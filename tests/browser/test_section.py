"""The demo's roulette table, from a supervisor's phone and from its own tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.tablet import Tablet, inspect, photograph, resize, sign_in
from tests.pit import Dealing

pytestmark = pytest.mark.slow

PHONE, TABLET = {"width": 360, "height": 740}, {"width": 820, "height": 1100}


@pytest.fixture
def roulette(demo):
    [keys] = (each for each in demo.keys["other_tables"] if each["table"] == "AR1")
    return Dealing(demo.http, keys["token"], "AR1", demo.caller("supervisor"))


def test_a_buy_in_and_a_rating_each_take_two_taps_beyond_the_amount(demo, roulette, new_page):
    roulette.supervisor.post("patrons/", {"card": "W-1", "name": "A roulette player"})
    roulette.accept("seats", {"seat": 3, "patron": "W-1"})
    page = sign_in(new_page(PHONE), demo, "supervisor", "/section/")
    seat = page.locator("#table-AR1 .seat").nth(2)
    expect(seat).to_contain_text("not rated")
    for amount, key, said in (("500", "Cash", "Buy-in 500.00"), ("25", "Average bet", "bet 25.00")):
        seat.tap()
        expect(page.get_by_label("Amount")).to_be_focused()
        page.keyboard.type(amount)
        inspect(page, "seat")
        page.get_by_role("button", name=key, exact=True).tap()
        expect(page.locator(".messagelist")).to_contain_text(said)
        expect(page.locator(".messagelist")).to_be_in_viewport()
    expect(seat).to_contain_text("25.00")
    seat.tap()
    expect(page.get_by_label("Amount")).to_be_focused()
    page.keyboard.type("100234\n")  # a card that is scanned into the wrong field
    expect(page.locator(".errorlist")).to_contain_text("Tap the key")
    page.goto(f"{demo.url}/section/")
    assert roulette.supervisor.get("patrons/W-1/").json()["cash_in_today"] == "500.00"
    inspect(page, "section")
    for language in ("en", "ar"):
        page.context.add_cookies([{"name": "django_language", "value": language, "url": demo.url}])
        for name, path in {"all": "", "seat": "AR1/seat/1/", "close": "AR1/close/"}.items():
            page.goto(f"{demo.url}/section/{path}")
            for size in (PHONE, TABLET):
                resize(page, size)
                assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
                photograph(page, f"section-{name}-{language}-{size['width']}")


def test_its_tablet_has_seats_and_the_tray_and_nothing_about_cards(demo, roulette, new_page):
    roulette.supervisor.post("patrons/", {"card": "W-2", "name": "Another player"})
    roulette.accept("seats", {"seat": 5, "patron": "W-2"})
    screen = Tablet(new_page(), demo, roulette, demo.url.replace("127.0.0.1", HOST)).open()
    expect(screen.prompt).to_have_text("Enter each buy-in")
    expect(screen.page.locator(".keypad")).to_have_count(0)
    inspect(screen.page, "counted-table")
    with screen.page.expect_response("**/buy-ins/"):
        screen.press("Seat 5 W-2", "200")
    assert roulette.supervisor.get("patrons/W-2/").json()["cash_in_today"] == "200.00"
    screen.press("More")
    expect(screen.page.locator("dialog")).to_contain_text("Count the tray")
    expect(screen.page.locator("dialog")).not_to_contain_text("shoe")
