"""Debian's Chromium against the real demo."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tables.blackjack.presets import preset
from tables.files import rule_files
from tests.browser.chromium import CHROMIUM, CONTEXT, HOST, SHELL, launch_options
from tests.browser.tablet import LANDSCAPE, Tablet
from tests.forms import confirmed, errors, option, send, submit, warnings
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


def put_under(demo, table, name, overrides):
    """Put a table under a preset with some changes, which a manager imports as a file."""
    manager, own = demo.desk("manager"), f"{name}-{table.code.lower()}"
    rules = preset(name, 2, overrides)
    file = {"file": ("rules.toml", rule_files.write(own, rules))}
    editor = submit(manager, "/admin/tables/ruleset/import/", files=file).headers["Location"]
    if warnings(saved := submit(manager, editor)):
        saved = confirmed(manager, saved)
    assert saved.status_code == 302, errors(saved)
    page = f"/admin/tables/table/{table.code}/change/"
    opened = manager.get(page)
    send(manager, page, opened, rules=option(opened, "rules", f"{own} v1"))
    assert table.accept("shoes")["rules"] == own


@pytest.fixture
def tablet(demo, new_page):
    """Gives a function that opens the screen of a new table."""

    def at(rules="las-vegas", viewport=LANDSCAPE, *, overrides=None, **equipment):
        table = demo.unused_table(rules if overrides is None else "las-vegas")
        if overrides is not None:
            put_under(demo, table, rules, overrides)
        if equipment:
            demo.equip(table, **equipment)
        return Tablet(new_page(viewport), demo, table, demo.url.replace("127.0.0.1", HOST)).open()

    return at
