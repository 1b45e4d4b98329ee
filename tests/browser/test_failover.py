"""A tablet and a reader send again what a standby that was behind took over without."""

import re
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.tablet import KEPT, Tablet, inspect, sign_in
from tests.browser.test_outages import lose_the_answer
from tests.casino.servers import Pair
from tests.pit import eventually, nets, placing
from tests.served import PITBOOK, pitbook

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(tmp_path):
    with Pair(tmp_path, synchronous=False) as pair:
        yield pair


def screen_of(pair, table, new_page):
    return Tablet(new_page(), pair.served, table, pair.served.url.replace("127.0.0.1", HOST)).open()


def fail_over(pair, screen):
    pair.kill_primary()
    screen.says("cannot reach its database")
    return pair.promote


def test_a_tablet_puts_back_its_rounds_its_buy_in_a_fill_and_a_call_for_help(pair, new_page):
    served = pair.served
    screen = screen_of(pair, served.table(0), new_page)
    screen.bet({2: "100", 3: "25"})
    screen.play("T 9")
    screen.settled()
    shift = screen.table.state()["shift"]["id"]
    screen.press("Help", "Refused for age")
    expect(screen.page.locator(".key.help")).to_have_text("Sent")
    pair.fall_behind()
    screen.tap(screen.page.locator(".key.help"))
    with screen.page.expect_response(lambda sent: sent.url.endswith("/help/") and sent.ok):
        screen.press("Call a supervisor")
    screen.play("9 T 9 stand stand 8")
    screen.press("Buy-in", re.compile(r"^\D?200(\.00)?$"), "More", "Fill")
    supervisor = served.member("supervisor")
    dialog = screen.page.locator("dialog").last
    dialog.locator(".counts input").first.fill("3")
    dialog.locator("[name=supervisor-number]").fill(supervisor["number"])
    dialog.locator("[name=supervisor-pin]").fill(supervisor["pin"])
    screen.settled()
    dialog.locator("button.go").tap()
    expect(screen.page.locator("dialog")).to_contain_text("lip")
    screen.press("Close")
    screen.play("deal A 5 6")
    screen.settled()
    promote = fail_over(pair, screen)
    screen.play("K 7")  # seat 3's card must not become seat 2's
    screen.page.reload()
    kept = screen.page.evaluate(KEPT, f"pitbook.table.{screen.table.code}.sent")
    assert [entry["people"] for entry in kept if entry["route"] == "slips"] == [["supervisor"]]
    assert "pin" not in str(kept)
    promote()

    expect(screen.page.locator("dialog")).to_contain_text("needs its PIN again")
    screen.inspect("lost-pin")
    screen.page.route("**/slips/", lose_the_answer)
    screen.type_pin("supervisor")
    screen.press("OK")
    eventually(
        lambda: (
            screen.page.wait_for_timeout(50) or pair.events(f"kind = 'slip' AND shift = {shift}")
        )
    )
    screen.page.reload()
    screen.page.unroute("**/slips/")
    screen.type_pin("supervisor")
    screen.press("OK")
    [noticed] = pair.events("kind = 'break'")
    skipped = noticed["entry"]["skipped"]["slip"]  # it grows with the time since the last event
    assert skipped["last"] - skipped["first"] >= 999
    expect(screen.page.locator("dialog")).to_contain_text(f"Slip {skipped['last'] + 1},")
    screen.press("Close")
    screen.says("They are back")
    screen.inspect("lost-and-back")
    screen.play("stand T T")
    assert nets(screen.settled()) == {2: "150.00", 3: "25.00"}
    assert screen.plays() == ["T 9 9 T 9 stand stand 8", "A 5 6 K 7 stand T T"]
    own = pair.events(
        f"stream = '{screen.table.code}' AND shift = {screen.table.state()['shift']['id']}"
    )
    kinds = [event["kind"] for event in own]
    assert [kinds.count(kind) for kind in ("loss", "buy-in", "slip", "refusal")] == [1, 1, 1, 0]
    assert [kinds.count(kind) for kind in ("incident", "help")] == [1, 1]

    pit = sign_in(new_page(), served, "supervisor", "/pit/")
    expect(pit.locator("#break")).to_contain_text("From this device: 12")
    inspect(pit, "pit-after-failover")


def test_a_reader_and_its_tablet_take_turns_as_they_did_the_first_time(pair, new_page, tmp_path):
    served = pair.served
    table = served.table(0)
    codes = "code,card\n" + "".join(f"C{rank},{rank}\n" for rank in "A23456789TJQK")
    served.equip(table, cards_from="reader", code_map=served.load_code_map("map", codes))
    flags = [f"--url={served.url}", f"--table={table.code}", f"--spool={tmp_path / 'spool'}"]
    command = [*PITBOOK, "reader", *flags, f"--token={served.add_reader(table).token}"]
    screen = screen_of(pair, table, new_page)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    ) as bridge:

        def read(ranks, step):
            bridge.stdin.write("".join(f"C{rank}\n" for rank in ranks).encode())
            eventually(lambda: screen.kept()["state"]["at"]["step"] == step)

        try:
            pair.fall_behind()
            screen.bet({1: "100", 2: "25"})
            screen.settled()
            read("T96T3", 5)
            screen.play("stand")
            screen.settled()
            read("8", 7)
            fail_over(pair, screen)()
            screen.says("They are back")
            screen.play("stand")
            screen.settled()
            read("T", 9)
            time.sleep(0.5)  # or the bridge would take the second ten for a repeated frame
            read("T", 10)
        finally:
            bridge.terminate()
        assert b"Cards that are sent again: 6" in bridge.stderr.read()
    assert screen.plays() == ["T 9 6 T 3 stand 8 stand T T"]
    assert nets(table.state()) == {1: "100.00", 2: "25.00"}
    held = pair.events(f"stream = '{table.code}' AND kind IN ('refusal', 'stray')")
    assert [(each["kind"], each["entry"]["cause"]) for each in held] == [("stray", "in-line")]
    pitbook(served.home, "seals", "new-epoch", "--reason=Failover", "--yes", **pair.urls)
    assert pitbook(served.home, "verify", "--replay", **pair.urls).returncode == 0


def test_lost_play_goes_into_no_other_round_and_waits_for_what_the_pit_had_done(pair, new_page):
    served = pair.served
    first, second = (screen_of(pair, served.table(index), new_page) for index in range(2))
    second.table.close_shift()
    second.says("open the shift")
    pair.fall_behind()
    second.table.open_shift()
    second.says("Place the bets")
    for screen in (first, second):
        screen.bet({1: "100", 2: "25"})
        screen.play("T 9")
        screen.settled()
    first.cut_off()
    fail_over(pair, second)()
    eventually(
        lambda: first.table.send("rounds", placing({5: 10, 6: 10}), key="spare").status_code == 201
    )
    first.reconnect()

    first.says("Refused: Deal")
    expect(first.prompt.get_by_role("button", name="Leave it out")).to_have_count(0)
    first.press("File as a gap")
    first.approve()
    state = first.settled()["round"]
    assert (state["status"], state["step"]) == ("open", 0)
    [gap] = pair.events(f"kind = 'gap' AND stream = '{first.table.code}'")
    assert [tap["play"] for tap in gap["entry"]["taps"]][1:] == ["T", "9"]
    expect(first.prompt).not_to_contain_text("They are back")

    expect(second.prompt).to_contain_text("open the shift", timeout=30_000)
    second.table.open_shift()
    second.press("Try again")
    second.says("They are back")
    assert second.plays() == ["T 9"]
    pit = sign_in(new_page(), served, "supervisor", "/pit/")
    expect(pit.locator("#break .warning")).to_have_count(2)
