"""Debian's Chromium against the real demo."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import CHROMIUM, CONTEXT, HOST, SHELL, launch_options
from tests.browser.tablet import LANDSCAPE, Tablet
from tests.forms import option, soup, submit
from tests.served import needs


@pytest.fixture(scope="package")
def launch(tmp_path_factory):
    return launch_options(tmp_path_factory.mktemp("fonts"))


@pytest.fixture(scope="package")
def browser(launch):
    needs(CHROMIUM)
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch | {"executable_path": SHELL})
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    contexts, errors = [], []

    def note_breach(message):
        # One with no address is from axe's own script, which is not the page's.
        if "Content Security Policy" in message.text and message.location["url"]:
            errors.append(message.text)

    def open_page(viewport=LANDSCAPE):
        contexts.append(browser.new_context(viewport=viewport, **CONTEXT))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", note_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def offer_every_bet(demo, table, rules):
    """Put a table under a copy of its rules that has bets behind, tips and all the side bets."""
    manager, name = demo.desk("manager"), f"{rules}-{table.code.lower()}"
    editor = soup(manager.get("/admin/tables/ruleset/")).find(
        "a", string=re.compile(f"^{rules}( v1)?$")
    )
    sides = ["pairs", "poker", "over-under"]
    submit(manager, editor["href"], name=name, bettors_per_seat=3, tip_bets="on", side_bets=sides)
    page = f"/admin/tables/table/{table.code}/change/"
    submit(manager, page, rules=option(manager.get(page), "rules", f"{name} v1"))
    assert len(table.accept("shoes")["other_spots"]) == 7


@pytest.fixture
def tablet(demo, new_page):
    """Gives a function that opens the screen of a new table."""

    def at(rules="las-vegas", viewport=LANDSCAPE, *, other_bets=False, **equipment):
        table = demo.unused_table(rules)
        if other_bets:
            offer_every_bet(demo, table, rules)
        if equipment:
            demo.equip(table, **equipment)
        return Tablet(new_page(viewport), demo, table, demo.url.replace("127.0.0.1", HOST)).open()

    return at
