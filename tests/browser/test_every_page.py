"""Every page of the URL table, reached by following links, at a phone's, a tablet's and a desk's
width. One that is added later is opened too, or else this fails until something links to it."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import get_resolver, resolve
from playwright.sync_api import expect

from tests.browser.tablet import inspect, resize
from tests.forms import submit
from tests.sampling import some

pytestmark = pytest.mark.slow

PHONE, TABLET, DESK = ({"width": width, "height": 800} for width in (360, 768, 1280))
ROLES = "manager", "auditor", "supervisor", "cashier", "admin", "compliance", "surveillance"
CUT_AMOUNTS = Path(__file__).with_name("cut_amounts.js").read_text()
# A house that counts in forints has amounts as long as these.
LENGTHEN = r"""() => {
    for (const { firstChild: text } of document.querySelectorAll(".number > bdi, .headlines bdi"))
        if (text?.data) text.data = text.data.replace(/[\d,]+(?=\.\d\d(?!\d))/, "19,900,000");
}"""
LOAD_FONTS = "Promise.all([...document.fonts].map(font => font.load()))"
LINK = re.compile(r'<a [^>]*href="([^"#]+)')
LEFT_OUT = re.compile(r"[?&](format|pdf|file|template|_popup)\b|/(toml|history)/|^/(api|table)/")
NOT_A_PAGE = re.compile(
    r"""api/ | table/ | trust/ | healthz | metrics | $  # for programs and for tablets
    | pit/.*(answer|spare|breaks) | reports/sign/ | .*/(pair|toml|edges|file)/  # acts, files
    | errands/  # a background job's progress
    | admin/(log(in|out)|autocomplete|jsi18n|r/|password_change/done|\(\?P)  # Django's own
    | admin/.*(<path:object_id>/(delete/|history/|$)|(policy|bookkeeping)/add/)
    | admin/.*/(policy|bookkeeping)/$  # each only redirects to the form of its one row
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


def reachable(demo, role, starts):
    """Yield one address of each kind of page that a role gets to by links, all of which open."""
    desk, waiting, kinds = demo.desk(role), [*starts, "/admin/"], set()
    for url in waiting:
        if kind_of(url) not in kinds:
            page = desk.get(url, follow_redirects=True)
            assert page.status_code == 200, (role, url)
            kinds |= {kind_of(url), kind_of(page.url.path)}
            yield from dict.fromkeys([url, page.url.raw_path.decode()])
            links = (urljoin(page.url.path, unescape(each)) for each in LINK.findall(page.text))
            waiting += (each for each in links if each[0] == "/" and not LEFT_OUT.search(each))


def measure(demo, page, role, url):
    """Return how many amounts a page shows at the three widths, and what is wrong with it."""
    session = demo.desk(role).cookies["sessionid"]
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": demo.url}])
    page.goto(demo.url + url)
    seen, faults = 0, [] if page.locator("#bar ~ #menu").count() else [(url, "It has no shell.")]
    page.evaluate(LOAD_FONTS)
    page.evaluate(LENGTHEN)
    for size in TABLET, PHONE, DESK:
        resize(page, size)
        found = page.evaluate(CUT_AMOUNTS)
        seen += found["seen"]
        faults += [(url, size["width"], each) for each in found["cut"][:3]]
    return seen, faults


def test_every_page_is_linked_to_has_the_shell_and_cuts_no_amount(demo, new_page):
    table = demo.unused_table("las-vegas")
    table.close_shift()  # so that there is a shift to open, and a drop to enter
    submit(demo.desk("admin"), "/admin/tables/venue/add/", name="Lakeside")  # and so legal caps
    today = datetime.now(UTC).date()
    # The menu takes these days along to the other reports.
    starts = {"manager": [f"/reports/pit/?first={today - timedelta(5)}&last={today}"]}
    starts["supervisor"] = ["/patrons/1/"]  # who has a buy-in that can be given to another
    starts["cashier"] = ["/search/?find=1"]
    pages = [(role, url) for role in ROLES for url in reachable(demo, role, starts.get(role, []))]
    # Each kind of page is opened as the first role that reaches it, and the first page as all.
    chosen = {(kind_of(url), role * (url == "/admin/")): (role, url) for role, url in pages[::-1]}
    reached = {kind_of(url)[0] for _role, url in pages}
    # The demo has no row of some models, and the form that adds one is the one that changes it.
    reached |= {route.replace("/add/", "/<path:object_id>/change/") for route in reached}
    assert {route for route in routes() if not NOT_A_PAGE.match(route)} - reached == set()
    for language, own in ("en", chosen.values()), ("ar", some(chosen.values(), 3)):
        page = new_page(DESK)
        page.context.add_cookies([{"name": "django_language", "value": language, "url": demo.url}])
        found = [measure(demo, page, role, url) for role, url in reversed(own)]
        assert page.evaluate("document.documentElement.lang") == language
        assert [fault for _seen, faults in found for fault in faults] == []
        assert sum(seen for seen, _faults in found) > 3000 * len(own) / len(chosen)


def test_a_newcomer_on_a_phone_in_the_dark_clicks_in_and_finds_things(demo, new_page):
    page = new_page(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(f"{demo.url}/admin/login/")
    inspect(page, "sign-in")
    page.get_by_role("button", name="Manager").tap()
    expect(page.locator("#morning")).to_contain_text("Hold")
    inspect(page, "first-page")
    page.locator("#morning a").first.tap()
    page.locator("#morning").get_by_role("link", name="Results").tap()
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
