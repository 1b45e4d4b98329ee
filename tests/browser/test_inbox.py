"""A bad night, from the table to a manager's phone, with the real worker at its usual pace."""

import pytest
from playwright.sync_api import expect

from tests.audit.inbox.looking import win
from tests.audit.inbox.phones import SECRET, add_channel, phone
from tests.browser.tablet import PORTRAIT, inspect, resize, sign_in
from tests.forms import submit
from tests.pit import eventually
from tests.served import Served

pytestmark = pytest.mark.slow
PHONE, DESK = {"width": 390, "height": 844}, {"width": 1366, "height": 900}


def message(server, words, timeout):
    """The lines of the message whose title has these words."""
    found = eventually(lambda: [m for m in server.messages if words in m[0]], timeout)
    assert len(found) == 1
    return found[0][1].splitlines()


def test_the_night_reaches_a_managers_phone_and_one_tap_shows_it_all(tmp_path, new_page):
    def served():
        return Served(tmp_path / "home", "--demo", "--demo-tables=5", PITBOOK_JOB_SECONDS="10")

    with phone() as mock:
        with served() as demo:
            add_channel(demo.desk("admin"), "Casino manager", mock.address)
            page = sign_in(new_page(PHONE), demo, "manager", "/admin/")
            [finding] = demo.caller("manager").get("findings/?kind=counting").json()["results"]
            count = {"chips": {"100": 195, "1": 97}, "witness": demo._credentials("dealer")}
            table = demo.add_table("T1", "las-vegas", count)
            table.accept("seats", {"seat": 1, "patron": finding["patron"]})
            rounds = win(table, *[5000] * 5)

            said, link = message(mock, "T1: Large table loss", timeout=15)
            assert said.startswith("T1: Large table loss, ")
            assert message(mock, "T1: A watched patron", timeout=15)
            assert finding["patron"] not in str(mock.messages)
            page.goto(link)
            expect(page.locator("#table")).to_contain_text("-5,403.00")
            expect(page.locator("#patrons")).to_contain_text("Blue cap")
            expect(page.locator("#findings")).to_contain_text("counting cards")
            assert {a.inner_text() for a in page.locator("#rounds tbody a").all()} == set(rounds)
            expect(page.locator("#others")).to_contain_text("The tray needs a fill")
            look_around(page, demo, link)

            mock.status = 503
            submit(demo.desk("manager"), "/inbox/messages/", "#testing", test="on")
            eventually(lambda: "failing since" in demo.desk("manager").get("/inbox/messages/").text)
        assert SECRET not in demo.log.read_text()
        mock.status = 200
        with served():
            assert message(mock, "A test message", timeout=60)
        assert message(mock, "T1: Large table loss", timeout=0)


def look_around(page, demo, link):
    for name, url in {"item": link, "inbox": "/inbox/", "tiles": "/pit/"}.items():
        page.goto(url if url == link else demo.url + url)
        for size, viewport in {"phone": PHONE, "desk": DESK}.items():
            resize(page, viewport)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            inspect(page, f"{name}-{size}")
    page.locator("#pressing p", has_text="Large table loss").get_by_role("button").click()
    expect(page.locator("#pressing")).not_to_contain_text("Large table loss")
    expect(page.locator("#table-T1 .win.bad")).to_have_text("-25,000.00")


@pytest.mark.usefixtures("alerts")
def test_help_and_an_incident_take_two_taps_and_outlast_an_outage(tablet, demo):
    def open_items():
        inbox = demo.caller("supervisor").get(f"inbox/?table={screen.table.code}")
        return sorted(each["kind"] for each in inbox.json()["results"])

    screen = tablet(viewport=PORTRAIT)
    screen.bet({1: "100"})
    screen.play("T 9")
    screen.settled()
    screen.cut_off()
    screen.press("Help")
    screen.inspect("help")
    screen.press("Call a supervisor")
    screen.play("8")
    screen.press("Not sent yet", "Refused for age")
    screen.press("Not sent yet", "Call a supervisor")
    screen.says("Saved on this tablet: 1")
    screen.page.reload()
    expect(screen.page.locator(".key.help")).to_have_text("Not sent yet")
    screen.inspect("help-waiting")
    assert open_items() == []
    screen.reconnect()
    expect(screen.page.locator(".key.help")).to_have_text("Sent")
    eventually(lambda: open_items() == ["help", "incident"])
    screen.settled()
    assert screen.plays()[0].startswith("T 9 8")
    screen.tap(screen.page.locator(".key.help"))
    screen.press("Cancel the call")
    eventually(lambda: open_items() == ["incident"])
