"""From a QR code on the pit screen to a round on record, over plain HTTP on a LAN's host name."""

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.tablet import Tablet, sign_in
from tests.pit import nets

pytestmark = pytest.mark.slow


def scan_qr_code(demo, new_page, table):
    """The link in the picture. No decoder is installed, so the picture is made again from it."""
    url = demo.url.replace("127.0.0.1", HOST)
    pit = sign_in(new_page(), demo, "supervisor", "/pit/", url)
    pit.locator(f"#table-{table.code}").get_by_text("Pair a spare tablet").click()
    picture = pit.get_by_alt_text("The pairing link as a QR code")
    link = f"{url}/table/#pair={pit.locator('#code').inner_text()}"
    assert picture.get_attribute("src") == segno.make(link).svg_data_uri(scale=6, light="#fff")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    return link


def test_a_tablet_is_paired_by_qr_code_and_deals_through_an_outage_over_plain_http(demo, new_page):
    table = demo.unused_table("swedish-restaurant")
    screen = Tablet(new_page(), demo, table, None)
    screen.page.goto(scan_qr_code(demo, new_page, table))
    screen.says("Place the bets")
    assert "pair" not in screen.page.url
    secure_only = "[crypto.randomUUID, navigator.serviceWorker, navigator.storage].some(Boolean)"
    assert screen.page.evaluate(f"[isSecureContext, {secure_only}]") == [False, False]
    screen.bet({1: "100"})
    screen.cut_off()
    screen.play("A 9 K")
    screen.page.reload()
    screen.reconnect()
    screen.play("??")
    assert nets(screen.settled()) == {1: "150.00"}


def test_a_qr_code_works_once_and_a_new_one_moves_the_tablet(demo, tablet, new_page):
    screen, other = tablet("swedish-restaurant"), demo.unused_table("las-vegas")
    link = scan_qr_code(demo, new_page, other)
    screen.page.goto(link)
    expect(screen.page).to_have_title(f"{other.code} | Pitbook")
    second = new_page()
    second.goto(link)
    expect(second.get_by_role("alert")).to_have_text("That code is wrong, used or out of date.")
