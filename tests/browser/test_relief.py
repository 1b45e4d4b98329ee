"""A relief who comes while the server is away."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALL

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("trouble", "dealer", "reviews"),
    [
        (None, "Relief dealer", []),
        ("wrong-pin", "Relief dealer", ["no-pin"]),
        ("reload", "Relief dealer", ["no-pin"]),
        ("unknown-number", "Day dealer", ["no-pin"]),
    ],
)
def test_the_rounds_behind_an_offline_sign_in_get_in(demo, tablet, trouble, dealer, reviews):
    screen, relief = tablet("hungarian", SMALL), demo.member("relief")
    number = "987654" if trouble == "unknown-number" else relief["number"]
    pin = "55555" if trouble == "wrong-pin" else relief["pin"]
    screen.cut_off()
    screen.press("Day dealer", *number, "Next", *pin, "OK")
    expect(screen.page.locator(".bar")).to_contain_text(f"Dealer {number}")
    screen.bet({1: "25"})
    screen.play("T ?? 9")
    screen.says("Saved on this tablet: 5")
    screen.inspect("relief-offline")
    assert f'"{pin}"' not in json.dumps(screen.kept()) + screen.page.evaluate(
        "JSON.stringify([localStorage, sessionStorage])"
    )
    if trouble == "reload":
        screen.page.reload()
    screen.reconnect()
    assert screen.settled()["dealer"]["name"] == dealer
    assert (screen.plays(), screen.up_for_review()) == (["T ?? 9"], reviews)
    if trouble == "wrong-pin":  # so that the miss counts towards no later test's lock-out
        screen.table.accept("dealer/sign-in", {"number": number, "pin": relief["pin"]})
