"""A lone croupier's whole night with the server down, from the opening count to the closing one."""

import json
import os
import time
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random

import psycopg
import pytest
from playwright.sync_api import expect

from tables.blackjack.money import format_amount
from tables.blackjack.presets import preset
from tests.browser.chromium import CONTEXT, HOST
from tests.browser.tablet import LANDSCAPE, Tablet
from tests.browser.test_keeping_taps import kill_browser
from tests.browser.test_outages import trusted_certificate
from tests.messy import TrueRound
from tests.pit import eventually
from tests.served import Served

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("PITBOOK_NIGHT_ROUNDS", "30"))
ROUNDS_A_SHOE = 8
STAKES = {2: 25}
OPENER = 200_000
TICK = timedelta(milliseconds=2)  # a browser's clock is coarser than Python's
KEYS = {"??": "x", "stand": "s", "double": "d", "split": "p", "close-insurance": "c"}
KEYS |= {"no-blackjack": "n", "undo": "u", "shoe": "w"}
# The keyboard's own events, sent from within the page. A key that is dark ignores them.
TYPE = """async (keys) => {
    for (const key of keys) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        await new Promise((done) => setTimeout(done));
    }
    const signs = { Pay: 1, Paid: 1, Take: -1, Taken: -1, Push: 0 };
    const net = (seat) => [...seat.querySelectorAll(".tag .sum-due")].reduce((sum, tag) => {
        const [word, amount = "0"] = tag.textContent.split(" ");
        return sum + signs[word] * Number(amount.replaceAll(",", ""));
    }, 0);
    return [...document.querySelectorAll(".seat:not(.unplayed)")].map(net);
}"""
NAMES_KEPT = """() => new Promise(resolve => {
    indexedDB.open("pitbook").onsuccess = ({ target: { result: database } }) => {
        const counting = database.transaction("kept").objectStore("kept").count();
        counting.onsuccess = () => resolve(counting.result);
    };
})"""


def rows(served, query, *values):
    with psycopg.connect(served.keys["database_url"]) as database:
        return [value for (value,) in database.execute(query, values)]


def report_of(served, shift):
    answer = served.caller("manager").get(f"shifts/{shift}/report/")
    return answer.status_code == 200 and answer.json()


def keys_for(words):
    for word in words:
        action, _, seat = word.partition(":")
        yield from (
            [action[0], seat] if seat else ["Enter" if word == "deal" else KEYS.get(word, word)]
        )


def count_alone(screen, total):
    dialog = screen.page.locator("dialog").last
    hundreds, rest = divmod(Decimal(total), 100)
    dialog.locator('[name="100.00"]').fill(str(int(hundreds)))
    dialog.locator('[name="0.50"]').fill(str(int(2 * rest)))
    expect(dialog.locator("[type=password]")).to_have_count(0)
    screen.inspect("lone-count")
    screen.press("OK", "OK")


def on_disk(screen):
    """Once the last tap is there. Only then does the strip count it as saved."""
    screen.kept()
    return int(screen.page.locator(".away").inner_text().rpartition(" ")[2])


def test_a_night_offline_arrives_whole_in_order_and_with_its_times(tmp_path, browser, launch):
    flags, trusting = trusted_certificate(tmp_path)
    served, profile = Served(tmp_path / "home", "--demo", "--demo-tables=1", *flags), tmp_path / "p"

    def start():
        options = launch | CONTEXT | {"viewport": LANDSCAPE, "args": trusting}
        page = browser.browser_type.launch_persistent_context(profile, **options).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return Tablet(page, served, table, served.url.replace("127.0.0.1", HOST))

    random, rules, errors = Random("night"), preset("swedish-casino", 2), []
    truths = [TrueRound(random, rules, STAKES) for _ in range(ROUNDS)]
    hand_win = -sum(sum(truth.round.nets().values()) for truth in truths)
    with served:
        table = served.table(0)
        served.equip(table, lone="on")
        table.close_shift()
        last_seq = table.accept("dealer/sign-out")["seq"]
        screen = start().open()
        screen.page.evaluate("navigator.serviceWorker.ready")

    screen.says("No connection")
    screen.press("Sign in")
    screen.type_pin("relief")
    screen.press("OK", "Open the shift")
    count_alone(screen, OPENER)
    screen.tap(screen.seat(2).locator(".spot"))
    screen.press("25", "Close")
    spans, began = [], time.monotonic()
    for number, truth in enumerate(truths):
        words = [*["shoe"] * (number % ROUNDS_A_SHOE == 0), "deal", *truth.words]
        if number % 7 == 0:
            words[words.index("deal") + 1 : words.index("deal") + 1] = ["2", "undo"]
        keys, before = list(keys_for(words)), datetime.now(UTC)
        if number % (ROUNDS // 6) == ROUNDS // 12:  # in the middle of a round
            screen.page.evaluate(TYPE, keys[:3])
            if number // (ROUNDS // 6) % 2:
                saved = on_disk(screen)
                kill_browser(profile)
                screen = start()
                screen.page.goto(f"{screen.url}/table/")
                screen.says(f"Saved on this tablet: {saved}")
            else:
                screen.page.reload()
                screen.says("No connection")
            keys = keys[3:]
        shown = screen.page.evaluate(TYPE, keys)
        assert shown == [net / 100 for net in truth.round.nets().values()], (number, words)
        spans.append((before, datetime.now(UTC)))
    screen.press("More", "Close the shift")
    count_alone(screen, Decimal(format_amount(100 * OPENER + hand_win, 2)))
    screen.says("Count the tray and open the shift")
    taps, ended = on_disk(screen), datetime.now(UTC)
    print(f"{taps} taps were dealt in {time.monotonic() - began:.0f} s")

    with served:
        began = time.monotonic()
        eventually(lambda: table.supervisor.get(f"tables/{table.code}/").json()["seq"] > last_seq)
        screen.page.reload()  # while they are being sent
        expect(screen.prompt).to_have_text(
            "Count the tray and open the shift.Open the shift", timeout=60_000 + 500 * ROUNDS
        )
        print(f"and sent in {time.monotonic() - began:.0f} s")
        assert screen.settled()["shift"] is None
        trail = "SELECT body FROM trail WHERE stream = %s ORDER BY seq"
        events = [json.loads(body) for body in rows(served, trail, table.code)]
        shift = events[-1]["shift"]
        report = eventually(lambda: report_of(served, shift))
        queue = served.caller("auditor").get(f"shifts/{shift}/reviews/").json()["items"]
        listed = "SELECT began FROM audit_round WHERE shift = %s ORDER BY first_seq"
        eventually(lambda: len(rows(served, listed, shift)) == ROUNDS)
        beginnings = rows(served, listed, shift)
    assert screen.page.evaluate(NAMES_KEPT) == 4  # the pairing, table, calls and last sent
    screen.page.context.close()

    own = [event for event in events if event.get("shift") == shift]
    plays = " ".join(event["entry"]["play"] for event in own if "play" in event["entry"])
    assert plays.replace("2 undo ", "") == " ".join(" ".join(truth.words) for truth in truths)
    assert {event["kind"] for event in own} & {"refusal", "disagreement"} == set()
    figures = [report[name] for name in ("rounds", "hand_win", "tray_variance")]
    assert figures == [ROUNDS, format_amount(hand_win, 2), "0.00"]
    times = [report["opened"], report["closed"]]
    assert datetime.fromisoformat(times[0]) < spans[0][0] < datetime.fromisoformat(times[1]) < ended
    for time_dealt, (before, after) in zip(beginnings, spans, strict=True):
        assert before - TICK <= time_dealt <= after
    acts = [(item["why"], item["what"]) for item in queue if item["why"] != "adds-up"]
    assert acts == [("no-pin", "Open the shift")]  # the closing count agrees with the record
    assert errors == []
