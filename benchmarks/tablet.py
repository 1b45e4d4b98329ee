"""The tablet in a real browser, beside the last release's: a reader's cards, and a night's taps."""

import os
import random
import shutil
import statistics
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import httpx
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import house, release, scripts
from casino.demo.keys import TableKeys
from tables.blackjack.presets import preset

ENTRIES = 60
IDLE = 8  # seconds
TAPS = int(os.environ.get("PITBOOK_BENCH_TAPS", "4710"))
# The time of the first frame after each change to the felt.
_WATCH = """
    window.shown = [];
    new MutationObserver(() => requestAnimationFrame(() => shown.push(Date.now())))
        .observe(document.querySelector(".felt"), { childList: true, subtree: true });
"""
# The tablet's own queue takes the taps, with no screen to draw for each.
_TAP = """async ([pairing, taps]) => {
    const { Table } = await import("/static/tablet/table.js");
    const { Queue } = await import("/static/tablet/queue.js");
    const table = await Table.open(pairing);
    const queue = new Queue(table);
    for (const [route, body] of taps) {
        queue.add(route, body);
        await table.saving;
    }
}"""
_EQUIP = """
from datetime import timedelta
from django.utils import timezone
from tables.floor.house import saving
from tables.models import Device, Table
table, earlier = Table.objects.get(code="BJ2"), timezone.now() - timedelta(minutes=5)
reader = Device(table=table, kind="reader", name="Shoe")
print(reader.new_token())
saving.save_device(reader, None)
table.cards_from = "reader"
saving.save_table(table, None, earlier)
"""


def run() -> Iterator[str]:
    with release.demo(2) as old, house.demo(2) as new, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, demo in (release.COMMIT, old), ("now", new):
            yield f"{name}: {reading(browser, demo)}"
        before, now = (catching_up(browser, demo) for demo in (old, new))
    yield (
        f"catching up on {TAPS:,} taps: {now:.1f} s, {before / now:.1f} times as fast as "
        f"{release.COMMIT}'s {before:.1f} s (target 8.4)"
    )


def _opened(browser: Browser, demo: house.Demo, table: TableKeys) -> Page:
    page = browser.new_page()
    page.goto(f"{demo.keys['url']}/table/#table={table['table']}&token={table['token']}")
    page.wait_for_selector(".felt")
    return page


def reading(browser: Browser, demo: house.Demo) -> str:
    """Say what an idle reader's table costs the server, and how soon its tablet shows a card."""
    table, reader = demo.keys["tables"][1], demo.shell(_EQUIP).strip()
    without = _idle_load(demo)
    page = _opened(browser, demo, table)
    idle = _idle_load(demo) - without
    page.evaluate(_WATCH)
    delays, address = [], f"{demo.keys['url']}/api/v1/tables/{table['table']}/"
    with httpx.Client(base_url=address, trust_env=False) as http:
        for route, body in islice(scripts.calls(preset(str(table["rules"])), "tablet"), ENTRIES):
            headers = {"Authorization": f"Bearer {reader if route == 'cards' else table['token']}"}
            sent = time.time() * 1000
            http.post(f"{route}/", json=body, headers=headers).raise_for_status()
            time.sleep(random.uniform(0.3, 0.5))
            if route == "cards":
                shown = page.evaluate("t => shown.find(each => each >= t) ?? 1/0", sent)
                delays.append(shown - sent)
    page.close()
    p50, p95 = (statistics.quantiles(delays, n=20)[index] for index in (9, 18))
    return (
        f"a reader's card is on the tablet in {p50:.0f} ms (target 40), p95 {p95:.0f} ms. "
        f"Idle, the table takes {1000 * idle:.1f} ms of the web server's CPU a second."
    )


def _idle_load(demo: house.Demo) -> float:
    """Return the share of a core that the web server's processes use."""

    def used() -> float:
        seconds = 0.0
        for each in psutil.Process(demo.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if any(word.endswith(":application") for word in each.cmdline()):
                    seconds += sum(each.cpu_times()[:2])
        return seconds

    before = used()
    time.sleep(IDLE)
    return (used() - before) / IDLE


def catching_up(browser: Browser, demo: house.Demo, index: int = 0) -> float:
    """Return the seconds in which a tablet sends a night of one-seat rounds."""
    table = demo.keys["tables"][index]
    page = _opened(browser, demo, table)
    taps = list(islice(scripts.calls(preset(str(table["rules"])), "night", range(2, 3)), TAPS))
    page.route("**/api/**", lambda route: route.abort())
    page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.reload()
    page.evaluate(_TAP, [table, taps])
    page.unroute("**/main.js")
    page.reload()
    page.wait_for_selector(".felt")
    address, token = f"{demo.keys['url']}/api/v1/tables/{table['table']}/", table["token"]
    with httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http:
        page.unroute("**/api/**")
        began = time.perf_counter()
        page.wait_for_selector(".away", state="detached", timeout=600_000)
        seconds, last = time.perf_counter() - began, http.get(address).json()["round"]
    page.close()
    dealt = [body["card"] for route, body in taps if route == "cards"]
    if dealt[-1] not in str(last):
        raise SystemExit("The tablet did not send all its taps.")
    return seconds
