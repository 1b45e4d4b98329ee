"""Every route and page of the URL configuration, asked by someone who is limited to one venue."""

import re
from itertools import product

import pytest
from django.urls import get_resolver
from django.utils import timezone

from audit.core.jobs import runner
from audit.core.report_view import ReportFile
from audit.core.tasks import run_background_jobs
from audit.data.flat_files import FILES
from audit.models import BackgroundJob, Finding, InboxItem
from audit.patrons.views.reports import REPORTS as ON_PATRONS
from audit.reports.views import REPORTS
from tables.api import throttle
from tables.models import Event, House
from tests.audit.core.conftest import SECRETS, text_of, venue_of
from tests.audit.inbox.looking import update_inbox

PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
# The first ends the session, and the others answer only that there is no such page.
LEFT_OUT = {
    "/admin/logout/",
    "/admin/r/<path:content_type_id>/<path:object_id>/",
    "/admin/(?P<url>.*)",
    "/api/v1/",
}


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^").removesuffix("$")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def addresses(route, estate):
    """The route with all that its parameters could name. A new parameter needs its values here."""
    month, ids = House.current().gaming_day(timezone.now()).strftime("%Y-%m"), [1, 2, 3, 4]
    own = {"table": estate, "round": [each["round"] for each in estate.values()]}
    values = {
        **dict.fromkeys(("id", "shift", "number", "noticed"), ids),
        "object_id": own.get(route.split("/")[3], ids) if route.count("/") > 3 else ids,
        "table": estate,
        "card": ["P1"],
        "kind": ["patrons", "staff", "drops", "codes"],
        "month": [month],
        "name": [*(each.name for each in (*REPORTS, *ON_PATRONS)), *FILES],
        "app_label": ["tables", "audit"],
    }
    if "/round/<" in route:
        values["id"] = own["round"]
    if "findings/" in route:
        values["id"] = Finding.objects.values_list("pk", flat=True)
    if "inbox/" in route:
        values["id"] = InboxItem.objects.values_list("pk", flat=True)
    if "<uuid:" in route:
        values["id"] = BackgroundJob.objects.values_list("pk", flat=True)
    for chosen in product(*(values[one or other] for one, other in PARAMETER.findall(route))):
        yield PARAMETER.sub("{}", route).format(*chosen)


def answers(house, office, who, estate):
    """What each address says to a GET, as a page, as a file and narrowed, and to an empty POST."""
    browser, caller = office(who), house.callers[who]
    theirs, shift = house.staff["dealer-theirs"].pk, estate["THEIRS"]["shift"]
    narrowing = f"venue={venue_of('THEIRS')}", f"shift={shift}", f"shift_id={shift}"
    narrowing += f"dealer={theirs}", "patron=P1", f"payment=THEIRS-{estate['THEIRS']['buy-in']}"
    for route in sorted(set(routes()) - LEFT_OUT):
        calls = [("GET", ""), ("GET", "?format=csv"), ("GET", "?file"), ("POST", "")]
        if not PARAMETER.search(route) or "<slug:" in route:
            calls += [("GET", f"?{each}") for each in narrowing]
        for path in addresses(route, estate):
            for method, query in calls:
                throttle.REQUESTS._buckets.clear()
                throttle.REFUSALS._buckets.clear()
                if path.startswith("/api/v1/"):
                    body = {"json": {}} if method == "POST" else {}
                    answer = caller.request(method, path.removeprefix("/api/v1/") + query, **body)
                    text = answer.text
                else:
                    text = text_of(answer := browser.generic(method, path + query))
                    browser.cookies.pop("messages", None)  # which repeat the address that was typed
                assert answer.status_code < 500 or path == "/healthz", (method, path)
                yield route, f"{method} {path}{query}", answer.status_code, text


@pytest.mark.slow
def test_no_route_shows_or_changes_anything_of_another_venue(estate, house, office):
    for who in (house.staff["manager"], house.staff["area"]):
        runner.start(ReportFile("audit.reports.views.PitView", {}, {}, "csv", "The pit"), who)
    run_background_jobs()
    update_inbox()
    before = Event.objects.filter(stream="THEIRS").count()
    leaks, statuses, ours = set(), {}, set()
    for route, call, status, text in answers(house, office, "area", estate):
        statuses.setdefault(route, set()).add(status)
        leaks |= {(call, word) for word in SECRETS["THEIRS"] if word in text and word not in call}
        if "/THEIRS" in call and status < 300:
            leaks.add((call, status))
        ours |= {word for word in SECRETS["OURS"] if word in text}
    assert not leaks, "\n".join(sorted(map(str, leaks)))
    assert Event.objects.filter(stream="THEIRS").count() == before
    assert ours == set(SECRETS["OURS"]), "The same words of their own venue have to be found."
    assert [route for route, seen in statuses.items() if seen == {404}] == []
