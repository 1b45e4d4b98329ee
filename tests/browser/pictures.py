"""Make the manual's pictures again, from a fresh demo."""

import io
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import CONTEXT, launch_options
from tests.browser.tablet import LANDSCAPE, Tablet, sign_in
from tests.pit import eventually
from tests.served import ROOT, Served

BETS = {1: 25, 2: 50, 3: 25, 4: 25, 5: 100, 7: 10}
PLAY = "Th 9c 5d As Tc 4h 7s Td 8h 6c Kd 3s Js ?? stand stand double 9h 9d 4c stand Qh"


def save(page, name):
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(ROOT / f"docs/{name}.png")


def pages(demo):
    """Return each picture's name, its reader, its address and its height."""

    def listed(route):
        return demo.caller("auditor").get(route).json()["results"]

    today = datetime.now(UTC).date()
    days = f"first={today - timedelta(14)}&last={today - timedelta(1)}"
    month = f"{today.replace(day=1) - timedelta(1):%Y-%m}"
    eventually(lambda: len(listed("findings/")) >= 2, timeout=180)
    eventually(lambda: listed(f"shifts/?table=EVE1&first={today - timedelta(2)}")[1:], timeout=240)
    counter = next(each for each in listed("findings/") if "count" in each["kind"])
    return [
        ("manager", "manager", f"/reports/pit/?{days}", 900),
        ("month", "manager", f"/month/?month={month}", 760),
        ("luck", "manager", f"/luck/?{days}", 860),
        ("finding", "surveillance", f"/findings/{counter['id']}/", 800),
        ("review", "auditor", "/review/", 560),
        ("round", "auditor", f"/admin/audit/round/{listed('disputes/')[0]['round']}/change/", 900),
    ]


def take_all(folder):
    demo = Served(folder / "home", "--demo")
    with demo, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(folder))

        def new_page(viewport):
            return browser.new_context(viewport=viewport, **CONTEXT).new_page()

        demo.wait_for_its_history()
        for name, reader, path, height in pages(demo):
            page = sign_in(new_page({"width": 1280, "height": height}), demo, reader, path)
            page.wait_for_load_state("networkidle")
            save(page, name)
        table = demo.table(2)
        table.deal(PLAY, BETS)
        screen = Tablet(new_page(LANDSCAPE), demo, table, demo.url).open()
        screen.says("Stand on 17")
        save(screen.page, "tablet")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # PostgreSQL may run as another user
        take_all(Path(folder))
