"""Every page of the URL table, reached by following links, at a phone's, a tablet's and a desk's
width. One that is added later is opened too, or else this fails until something links to it."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import get_resolver, resolve
from playwright.sync_api import expect

from tests.browser.tablet import inspect, resize

pytestmark = pytest.mark.slow

PHONE, TABLET, DESK = ({"width": width, "height": 800} for width in (360, 768, 1280))
ROLES = "manager", "auditor", "supervisor", "cashier", "admin", "compliance", "surveillance"
CUT_AMOUNTS = Path(__file__).with_name("cut_amounts.js").read_text()
# A house that counts in forints has amounts as long as these.
LENGTHEN = """() => {
    for (const figure of document.querySelectorAll(".number > bdi, .headlines dd bdi"))
        figure.firstChild?.replaceData(0, 99, figure.textContent.replace(/[\\d,]+(?=\\.\\d\\d$)/, "19,900,000"));
}"""
LINKS = "[...document.querySelectorAll('a[href]')].map(link => link.href)"
A_FILE = re.compile(r"[?&](format|pdf|file|template)\b|/toml/")
NOT_A_PAGE = re.compile(
    r"""api/ | table/ | trust/ | healthz | metrics | $  # for programs and for tablets
    | pit/.*(answer|spare|breaks) | reports/sign/ | .*/(pair|toml|edges)/  # actions and files
    | errands/  # a background job's progress
    | admin/(logout|autocomplete|jsi18n|r/|password_change/done|\(\?P)  # Django's own machinery
    | admin/.*(<path:object_id>/(delete/|history/|$)|(policy|bookkeeping)/add/)
    | admin/tables/(cap|codemap)/<  # the demo has none, and the form that adds one is the same
    """,
    re.VERBOSE,
)


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def kind_of(url):
    """Return a page's route, and its name if several reports share that route."""
    match = resolve(urlsplit(url).path)
    return match.route, match.kwargs.get("name") or match.kwargs.get("kind")


class Tour:
    def __init__(self, demo, page):
        self.demo, self.page, self.role = demo, page, None
        self.faults, self.amounts = [], 0

    def open(self, role, url):
        if role != self.role:
            session = {"name": "sessionid", "value": self.demo.desk(role).cookies["sessionid"]}
            self.page.context.add_cookies([session | {"url": self.demo.url}])
        self.role = role
        assert self.page.goto(url).status == 200, (role, url)
        if not self.page.evaluate("document.querySelector('#menu, #bar, .login') !== null"):
            self.faults.append((url, "It is outside the shell."))
        self.page.evaluate(LENGTHEN)
        self.page.evaluate("document.fonts.ready")
        for size in TABLET, PHONE, DESK:
            resize(self.page, size)
            found = self.page.evaluate(CUT_AMOUNTS)
            self.amounts += found["seen"]
            if found["cut"]:
                self.faults.append((url, size["width"], found["cut"][:3]))


def test_every_page_is_linked_to_has_the_shell_and_cuts_no_amount(demo, new_page):
    table = demo.unused_table("las-vegas")
    table.accept("slips", {"type": "fill", "chips": {"100": 199}}, by=table.supervisor)
    today = datetime.now(UTC).date()
    # The menu takes these days along to the other reports.
    starts = {"manager": [f"/reports/?first={today - timedelta(5)}&last={today}"]}
    starts["cashier"] = ["/search/?find=1", "/admin/tables/"]
    starts["auditor"] = [f"/search/?find={today - timedelta(2)}"]
    tour, opened, kinds = Tour(demo, new_page(DESK)), [], set()
    for role in ROLES:
        waiting = [demo.url + path for path in (*starts.get(role, ()), "/admin/")]
        kinds -= set(map(kind_of, waiting))
        for url in waiting:
            if kind_of(url) not in kinds:
                tour.open(role, url)
                kinds |= {kind_of(url), kind_of(tour.page.url)}
                opened.append((role, url))
                links = filter(lambda link: link.startswith(demo.url), tour.page.evaluate(LINKS))
                waiting += (link for link in links if not A_FILE.search(link))
    arabic = Tour(demo, new_page(DESK))
    arabic.page.context.add_cookies([{"name": "django_language", "value": "ar", "url": demo.url}])
    for role, url in opened:
        arabic.open(role, url)
    assert arabic.page.evaluate("document.dir") == "rtl"
    missed = {route for route in routes() if not NOT_A_PAGE.match(route)}
    missed -= {route for route, _name in kinds} | {"admin/login/"}
    assert (tour.faults, arabic.faults, missed) == ([], [], set())
    assert min(tour.amounts, arabic.amounts) > 3000


def test_a_newcomer_on_a_phone_in_the_dark_clicks_in_and_finds_things(demo, new_page):
    page = new_page(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(f"{demo.url}/admin/login/")
    inspect(page, "sign-in")
    page.get_by_role("button", name="Manager").tap()
    expect(page.locator("#morning")).to_contain_text("Hold")
    inspect(page, "first-page")
    page.locator("#morning a").first.tap()
    expect(page.locator("table.stacked").first).to_be_visible()
    inspect(page, "results")
    page.get_by_role("button", name="Menu").tap()
    inspect(page, "menu")
    page.get_by_role("link", name="Tables", exact=True).tap()
    expect(page.locator("#menu")).to_be_hidden()
    inspect(page, "tables")
    page.get_by_role("searchbox").fill("bj2")
    page.keyboard.press("Enter")
    expect(page.locator("#table-BJ2")).to_be_in_viewport()
    page.get_by_role("button", name="Your account").tap()
    page.get_by_role("button", name="Sign out").tap()
    page.get_by_role("button", name="Dealer").tap()
    expect(page.locator(".prompt")).to_be_visible()
