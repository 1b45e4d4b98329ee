"""No tap is lost, and none counts twice."""

import json
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import CONTEXT, HOST
from tests.browser.tablet import LANDSCAPE, Tablet
from tests.house import EVERY_BET
from tests.pit import eventually, nets
from tests.served import is_alive

pytestmark = pytest.mark.slow


def kill_browser(profile):
    """SIGKILL for the browser that this test started, with every process under it."""

    def uses_profile(process):
        with suppress(psutil.NoSuchProcess):  # others of ours come and go
            return f"--user-data-dir={profile}" in " ".join(process.cmdline())

    main = next(filter(uses_profile, psutil.Process().children(recursive=True)))
    family = [main, *main.children(recursive=True)]
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not any(map(is_alive, family)))


def test_a_browser_that_is_killed_twice_keeps_its_pairing_and_every_tap(
    demo, browser, launch, tmp_path
):
    table, url = demo.unused_table("swedish-casino"), demo.url.replace("127.0.0.1", HOST)

    def start():
        options = launch | CONTEXT | {"viewport": LANDSCAPE}
        context = browser.browser_type.launch_persistent_context(tmp_path, **options)
        return Tablet(context.new_page(), demo, table, url)

    screen = start().open()
    screen.bet({1: "100"})
    screen.settled()
    screen.cut_off()
    screen.play("T 9 T stand 8   deal A 5 K   deal 5 5 5 5 5 stand T 2   deal 9 7 9 stand")
    screen.says("Saved on this tablet: 23")
    kill_browser(tmp_path)

    screen = start()
    screen.page.route("**/api/**", lambda route: route.abort())
    screen.page.goto(f"{url}/table/")
    screen.says("Saved on this tablet: 23")
    screen.play("Q")
    screen.says("Saved on this tablet: 24")
    kill_browser(tmp_path)

    screen = start()
    screen.page.goto(f"{url}/table/")
    expect(screen.seat(1)).to_contain_text("Pay 100")
    screen.settled()
    assert screen.plays() == ["T 9 T stand 8", "A 5 K", "5 5 5 5 5 stand T 2", "9 7 9 stand Q"]
    screen.page.context.close()


def test_what_the_first_release_left_is_sent_once_even_if_it_comes_back(demo, new_page):
    table = demo.unused_table("swedish-casino")
    state = table.deal("T 9")
    taps = [
        {"route": route, "body": body, "time": "2026-01-01T00:00:00Z", "key": route, "extra": {}}
        for route, body in (("cards", {"card": "T"}), ("actions", {"action": "stand"}))
    ]
    left = {
        "pitbook.pairing": json.dumps({"table": table.code, "token": table.token}),
        f"pitbook.table.{table.code}": json.dumps(
            {"state": state, "taps": taps, "base": state["at"], "bets": None}
        ),
    }
    screen = Tablet(new_page(), demo, table, demo.url.replace("127.0.0.1", HOST))
    screen.page.add_init_script(f"Object.assign(localStorage, {json.dumps(left)})")
    screen.page.goto(f"{screen.url}/table/")
    screen.says("Draw on 9")
    screen.settled()
    assert not set(left) & set(screen.page.evaluate("Object.keys(localStorage)"))
    screen.cut_off()
    screen.play("8")
    screen.says("Saved on this tablet: 1")
    screen.page.reload()
    screen.says("Saved on this tablet: 1")
    screen.reconnect()
    screen.settled()
    assert screen.plays() == ["T 9 T stand 8"]


def test_a_tablet_that_cannot_save_says_so_and_still_deals(tablet):
    screen = tablet("swedish-casino")
    screen.page.evaluate(
        "() => { window.put = IDBObjectStore.prototype.put;"
        "IDBObjectStore.prototype.put = function () {"
        "window.durability = this.transaction.durability; this.transaction.abort() } }"
    )
    screen.bet({1: "25"})
    screen.says("Card to seat 1")
    screen.says("This tablet cannot save taps")
    assert screen.page.evaluate("window.durability") == "strict"
    screen.cut_off()
    screen.play("T")
    expect(screen.prompt).not_to_contain_text("Saved on this tablet")
    screen.page.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    screen.play("9")
    screen.says("Saved on this tablet: 2")
    expect(screen.prompt).not_to_contain_text("cannot save")


HOLD_UP_THE_DISK = """() => new Promise(resolve => {
    indexedDB.open("pitbook").onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction("kept", "readwrite").objectStore("kept");
        const go_on = () => (store.get("").onsuccess = () => (resolve(), go_on()));
        go_on();
    };
})"""


def test_a_reload_keeps_the_taps_that_a_slow_disk_has_yet_to_take(tablet):
    screen = tablet("swedish-casino")
    screen.bet({1: "25"})
    screen.settled()
    for taps in ("T 9", "8 stand"):
        screen.page.evaluate(HOLD_UP_THE_DISK)
        screen.play(taps)
        screen.page.reload()
        expect(screen.prompt).to_be_visible()
        screen.settled()
    screen.page.reload()
    screen.play("K")
    screen.settled()
    assert screen.plays() == ["T 9 8 stand K"]


def test_a_second_tab_takes_the_queue_over(demo, tablet):
    first = tablet("swedish-casino")
    first.bet({1: "25"})
    first.settled()
    first.cut_off()
    first.play("T 9")
    first.says("Saved on this tablet: 2")
    second = Tablet(first.page.context.new_page(), demo, first.table, first.url).open()
    expect(first.page.locator("h1")).to_have_text("This table is open in another tab.")
    second.says("Card to seat 1")
    second.play("T")
    second.settled()
    first.reconnect()
    first.press("Use it here")
    first.says("Seat 1 has 20")
    assert first.plays() == ["T 9 T"]


@pytest.fixture
def pairs(tablet):
    """A Pairs bet in an outage with no forecast, where the 4 is still waiting for its suit."""
    screen = tablet("classic-peek", overrides=EVERY_BET).outdate()
    screen.table.bet({1: 10, "1/pairs": 5})
    screen.says("Card to seat 1")
    screen.cut_off()
    screen.play("T h 7 5 s ?? 4")
    screen.says("Now the suit of the 4")
    screen.says("Saved on this tablet: 5")
    return screen


def test_a_rank_that_waits_for_its_suit_survives_a_reload(pairs):
    pairs.page.reload()
    pairs.says("Now the suit of the 4")
    pairs.inspect("rank-waiting")
    pairs.play("stand K")
    pairs.reconnect()
    assert nets(pairs.settled()) == {1: "5.00"}
    assert pairs.plays() == ["Th 7 5s ?? 4 stand K"]


def test_a_rank_that_waits_for_its_suit_stays_in_its_round_when_the_bets_change(pairs):
    pairs.play("stand 9 undo K")
    pairs.bet({2: "25"})
    pairs.reconnect()
    pairs.settled()
    assert pairs.plays() == ["Th 7 5s ?? 4 stand K", ""]


def test_a_rank_that_waits_for_its_suit_is_on_the_felt_once_the_server_is_back(pairs):
    pairs.reconnect()
    pairs.says("Seat 1 has 19")
    expect(pairs.page.locator(".chosen")).to_have_count(0)
    pairs.play("stand K")
    pairs.settled()
    assert pairs.plays() == ["Th 7 5s ?? 4 stand K"]


def test_where_suits_are_taken_a_rank_waits_for_its_own_through_a_reload(tablet):
    screen = tablet("hungarian", cards_from="suits")
    screen.bet({1: "25"})
    screen.settled()
    screen.play("8")
    eventually(lambda: screen.kept()["taps"])
    screen.page.reload()
    screen.says("Card to seat 1")
    screen.play("h ?? 8 8 d")
    screen.settled()
    assert screen.plays() == ["8h ?? 8 8d"]


@pytest.mark.parametrize(
    ("cards_from", "waiting", "spare"),
    [("ranks", "2 stand", "2 stand"), ("ranks", "2 2", "2"), ("reader", "stand", "stand")],
)
def test_a_dead_tablet_cannot_enter_again_what_its_spare_has(tablet, cards_from, waiting, spare):
    dead = tablet("swedish-restaurant", cards_from=cards_from)
    dead.table.deal("T T 9 5 6 ??", {1: 10, 2: 10})
    dead.says("Seat 1 has 15")
    dead.cut_off()
    dead.play(waiting)
    dead.table.play(spare)
    dead.reconnect()
    for word in waiting.split():
        dead.says(f"Refused: {word.title()}")
        expect(dead.page.locator(".ways button")).to_have_text(["Leave it out", "File as a gap"])
        dead.press("Leave it out")
    dead.settled()
    assert dead.plays() == [f"T T 9 5 6 ?? {spare}"]


def test_a_decision_that_only_a_readers_cards_overtook_can_still_be_entered(demo, tablet):
    screen = tablet("swedish-casino", cards_from="reader")
    screen.bet({1: "25"})
    screen.settled()
    screen.cut_off()
    demo.add_reader(screen.table).play("Th 9d 8s")
    screen.play("stand")
    screen.reconnect()
    screen.press("It comes next")
    screen.says("Draw on 9")


def double_tap(screen, locator):
    """Two touches in one place. The page's clock stands still, so no machine is too slow."""
    box = locator.bounding_box()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now()") / 1000 + 60)
    for _ in range(2):
        screen.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # The server may well answer between the two, or the tablet notice that it is away.
        eventually(lambda: screen.page.locator(".waiting").count() or not screen.kept()["taps"])
    screen.page.clock.resume()


@pytest.mark.parametrize("outage", [False, True])
def test_a_double_tap_counts_once_except_on_a_card(tablet, outage):
    screen = tablet("hungarian")
    screen.page.clock.install()
    screen.page.reload()
    screen.table.deal("A A A ?? K K K 9", dict.fromkeys((1, 2, 3), 10))
    expect(screen.seat(3)).to_contain_text("Pay 15")
    if outage:
        screen.cut_off()
    double_tap(screen, screen.key("deal"))
    double_tap(screen, screen.key("T"))
    screen.play("9 ?? 8 8 8 7")
    double_tap(screen, screen.key("stand"))
    screen.play("2 stand stand")  # two real stands, one straight after the other
    screen.reconnect()
    screen.settled()
    assert screen.plays()[1:] == ["T T 9 ?? 8 8 8 7 stand 2 stand stand"]


def test_deal_is_dead_straight_after_deal_even_in_an_outage(tablet):
    screen = tablet("hungarian")
    screen.cut_off()
    screen.bet({1: "25"})
    expect(screen.key("deal")).to_be_disabled()
    screen.play("undo")
    expect(screen.key("deal")).to_be_enabled()
