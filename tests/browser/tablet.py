"""Working the dealer's screen by touch, counting the taps."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

LANDSCAPE = {"width": 1080, "height": 760}
PORTRAIT = {"width": 800, "height": 1180}
SMALL = {"width": 1024, "height": 680}
SMALLEST = [{"width": w, "height": h} for w, h in ((1024, 768), (768, 1024), (1024, 600))]
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
KEPT = """name => new Promise(resolve => {
    indexedDB.open("pitbook").onsuccess = ({ target: { result: database } }) => {
        const reading = database.transaction("kept").objectStore("kept").get(name);
        reading.onsuccess = () => (database.close(), resolve(reading.result));
    };
})"""


def resize(page, viewport):
    """The page lays itself out for a new size while it draws the next frame."""
    page.set_viewport_size(viewport)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def photograph(page, name):
    """Keep a state's picture, if PITBOOK_SCREENSHOTS names a folder."""
    if folder := os.environ.get("PITBOOK_SCREENSHOTS"):
        size = page.viewport_size
        sides = {"landscape": LANDSCAPE, "portrait": PORTRAIT}
        for side, viewport in (sides if size in sides.values() else {"desk": size}).items():
            resize(page, viewport)
            page.evaluate("scrollTo(0, 0)")
            page.screenshot(path=Path(folder) / f"{name}-{side}.png", full_page=True)
        resize(page, size)


def inspect(page, name):
    """Hold a state to WCAG 2.2 AA, and photograph it."""
    photograph(page, name)
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{AXE_SCRIPT}\n;null")
    options = {"runOnly": WCAG, "resultTypes": ["violations"], "reporter": "no-passes"}
    results = AxeResults(page.evaluate("options => axe.run(options)", options))
    assert results.violations_count == 0, results.generate_report()


def sign_in(page, demo, username, path, url=None):
    page.goto(f"{url or demo.url}{path}")
    page.fill("[name=username]", username)
    page.fill("[name=password]", demo.member(username)["password"])
    page.click("[type=submit]")
    page.wait_for_url(lambda url: "/login/" not in url)
    return page


class Tablet:
    def __init__(self, page, demo, table, url):
        self.page, self.demo, self.table, self.url = page, demo, table, url
        self.prompt = page.locator(".prompt")
        self.taps = 0

    def open(self):
        self.page.goto(f"{self.url}/table/#table={self.table.code}&token={self.table.token}")
        expect(self.prompt).to_be_visible()
        return self

    def tap(self, locator):
        self.taps += 1
        locator.tap()

    def press(self, *labels):
        """Tap buttons by their words, in the top sheet if one is open."""
        for label in labels:
            sheets = self.page.locator("dialog")
            place = sheets.last if sheets.count() else self.page
            self.tap(place.get_by_role("button", name=label, exact=isinstance(label, str)))

    def key(self, name):
        return self.page.locator(f'[data-key="{name}"]')

    def seat(self, number):
        return self.page.locator(f'[data-seat="{number}"]')

    def play(self, words):
        for word in words.split():
            action, _, seat = word.partition(":")
            if seat:
                self.tap(self.seat(seat).locator(".offer").nth(int(action == "even-money")))
            else:
                self.tap(self.key(word))

    def bet(self, bets):
        """Put chips on seats that are empty, and deal."""
        self.tap(self.seat(min(bets)).locator(".spot"))
        for seat, chips in bets.items():
            self.tap(self.page.locator(".key.bet").nth(seat - 1))
            self.press(*chips.split())
        self.press("Deal")

    def type_pin(self, username):
        member = self.demo.member(username)
        expect(self.page.locator("dialog [type=password]").first).to_be_visible()
        self.press(*member["number"], "Next", *member["pin"])

    def approve(self, username="supervisor"):
        self.type_pin(username)
        self.press("Mistap", "Approve")

    def replace(self, position, entry):
        """Say what an entry really was, which leads to the preview."""
        self.press("Fix")
        self.tap(self.page.locator(".line").nth(position))  # the first key is for the bets
        self.press(entry)

    def pull_the_plug(self):
        """Unlike a context that is set offline, this leaves the page able to reload."""
        self.page.route("**/api/**", lambda route: route.abort())

    def cut_off(self):
        self.pull_the_plug()
        self.page.evaluate("dispatchEvent(new Event('offline'))")  # as when the Wi-Fi drops
        self.says("No connection")

    def alter_page(self, script):
        """At each later load, once the page is there and before its own scripts run."""
        self.page.add_init_script(f"document.onreadystatechange = () => {{ {script} }}")

    def outdate(self):
        """As if the server had been upgraded since the page was loaded, so nothing is forecast."""
        self.alter_page('if (sessionStorage.outdated) document.body.dataset.copy = "older"')
        self.page.evaluate("sessionStorage.outdated = true")
        self.page.reload()
        self.says("Reload this page")
        return self

    def reconnect(self):
        self.page.unroute("**/api/**")

    def says(self, text):
        expect(self.prompt).to_contain_text(text)

    def kept(self):
        """All that the tablet has on disk for its table."""
        return self.page.evaluate(KEPT, f"pitbook.table.{self.table.code}")

    def settled(self):
        """The server's state, once every tap has reached it."""
        for _ in range(400):
            if not self.kept().get("taps"):
                return self.table.state()
            self.page.wait_for_timeout(50)
        raise AssertionError(self.prompt.inner_text())

    def plays(self):
        """The entries of the last rounds, the oldest first."""
        self.settled()  # the screen shows a tap before the server has it
        rounds = self.table.get(f"tables/{self.table.code}/rounds/").json()["rounds"]
        return [" ".join(line["play"] for line in each["entries"]) for each in reversed(rounds)]

    def up_for_review(self):
        """Why each act of the shift is in the review queue."""
        queue = self.table.supervisor.get(f"shifts/{self.settled()['shift']['id']}/reviews/")
        return [item["why"] for item in queue.json()["items"]]

    def resize(self, viewport):
        resize(self.page, viewport)

    def photograph(self, name):
        photograph(self.page, name)

    def inspect(self, name):
        inspect(self.page, name)
