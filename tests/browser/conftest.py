"""Debian's Chromium against the real demo."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import CHROMIUM, CONTEXT, HOST, launch_options
from tests.browser.tablet import LANDSCAPE, Tablet
from tests.served import needs


@pytest.fixture(scope="package")
def launch(tmp_path_factory):
    return launch_options(tmp_path_factory.mktemp("fonts"))


@pytest.fixture(scope="package")
def browser(launch):
    needs(CHROMIUM)
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch)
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


@pytest.fixture
def tablet(demo, new_page):
    """Gives the screen of a table that no other test has had."""

    def at(rules="las-vegas", viewport=LANDSCAPE, **equipment):
        table = demo.unused_table(rules)
        if equipment:
            demo.equip(table, **equipment)
        return Tablet(new_page(viewport), demo, table, demo.url.replace("127.0.0.1", HOST)).open()

    return at
