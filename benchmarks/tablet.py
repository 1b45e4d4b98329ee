"""How long a reader's card takes to show on the tablet, in a real browser."""

import random
import shutil
import statistics
import time
from collections.abc import Iterator
from itertools import islice

import httpx
from playwright.sync_api import sync_playwright

from benchmarks import house, scripts
from tables.blackjack.presets import preset

ENTRIES = 250
# The time of the first frame after each change to the felt.
_WATCH = """
    window.shown = [];
    new MutationObserver(() => requestAnimationFrame(() => shown.push(Date.now())))
        .observe(document.querySelector(".felt"), { childList: true, subtree: true });
"""
_EQUIP = """
from tables.floor.house import saving
from tables.models import Device, Table
table = Table.objects.get()
table.cards_from = "reader"
saving.save_table(table, None)
reader = Device(table=table, kind="reader", name="Shoe")
print(reader.new_token())
saving.save_device(reader, None)
"""


def run() -> Iterator[str]:
    with (
        house.demo(1) as demo,
        sync_playwright() as playwright,
        httpx.Client(trust_env=False) as http,
    ):
        [table], url = demo.keys["tables"], demo.keys["url"]
        reader = demo.shell(_EQUIP).strip()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{url}/table/#table={table['table']}&token={table['token']}")
        page.wait_for_selector(".felt")
        page.evaluate(_WATCH)
        delays = []
        for route, body in islice(scripts.calls(preset(str(table["rules"])), "tablet"), ENTRIES):
            headers = {"Authorization": f"Bearer {reader if route == 'cards' else table['token']}"}
            sent = time.time() * 1000
            address = f"{url}/api/v1/tables/{table['table']}/{route}/"
            http.post(address, json=body, headers=headers).raise_for_status()
            time.sleep(random.uniform(0.4, 0.6))
            if route == "cards":
                delays.append(
                    page.evaluate("t => shown.find(each => each >= t) ?? 1/0", sent) - sent
                )
    p50, p95 = (statistics.quantiles(delays, n=20)[index] for index in (9, 18))
    yield f"{len(delays)} cards on the tablet: median {p50:.0f} ms, 95th percentile {p95:.0f} ms"
