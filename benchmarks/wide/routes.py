"""The calls that read, which are made from the URL table. No route has to be listed here."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver

# Django's own, which no page leads to or which would end the session, and the answer to no route.
_LEFT_OUT = re.compile(
    r"admin/(logout/|autocomplete/|r/|.*<path:object_id>/(delete/|history/)?$)|.*[(^]"
    r"|admin/.*/(policy|bookkeeping|inboxthresholds)/add/"  # a house has one of each
    r"|trust/|table/move/"  # only with the house's own TLS
)
_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# What stands for a route's parameter: the first pattern that is found in the route, up to there.
_SAMPLES = {
    "section/<code:table>$": ["AR1"],
    "table>$": ["W1"],
    "imports/<slug:kind>$": ["patrons"],
    "files/<slug:name>$": ["shifts", "rounds", "wagers"],
    "patron.*reports/<slug:name>$": ["cash", "markers", "ratings"],
    "v1/reports/<slug:name>$": ["access", "dealers", "exceptions", "floor", "pit"],
    "reports/<slug:name>$": ["access", "exceptions", "floor"],
    "section/.*<slug:name>$": ["{act}"],
    "month>$": ["{month}"],
    "card>$": ["{card}"],
    "(shifts?/|tray/)<[^/]*$": ["{shift}", "{long_shift}"],
    "dealers/<[^/]*$": ["{dealer}"],
    "^patrons/<[^/]*$": ["{patron}"],
    "audit/round/<[^/]*$": ["{round}"],
    "audit/report/<[^/]*$": ["{report}"],
    "errands/<[^/]*$": ["{job}"],
    "inbox/<[^/]*$": ["{item}"],
    "findings/<[^/]*$": ["{finding}"],
    r"admin/\w+/(?P<model>\w+)/<path:object_id>$": ["{first_MODEL}"],
    "<(id|int):[^/]*$": ["1"],
}
# A page is also asked these, where it takes them. A download is of yesterday, or else of the month.
PERIODS = {
    "yesterday": "first={yesterday}&last={yesterday}",
    "a month": "first={a_month_ago}&last={yesterday}",
    "a year": "first={a_year_ago}&last={yesterday}",
}
_NEEDED = {"/cage/drop/": "?shift={long_shift}"}
QUERIES = {
    "/reports/pit/": ["first={busy_day}"],
    "/search/": ["find=1", "find=member"],
    "/admin/audit/round/": ["stake=7", "table=W1&seat=3&time=23:00&happened=close-insurance"],
    "/admin/audit/round/{round}/change/": ["format=bundle"],
    "/admin/tables/patron/": ["q=member+17"],
    "/inbox/": ["show=closed"],
    "/patrons/file/": ["format=csv", "format=xlsx"],
}


def every(patterns: Any = None, prefix: str = "") -> Iterator[tuple[str, Callable[..., Any]]]:
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from every(each.url_patterns, route)
        elif not _LEFT_OUT.match(route):
            yield route, each.callback


def methods(route: str, view: Callable[..., Any]) -> set[str]:
    """Return GET, POST or both for the API. A page counts as POST only if it takes no GET."""
    if route.startswith("api/v1/") and (known := getattr(view, "view_class", None)):
        return {name.upper() for name in ("get", "post") if hasattr(known, name)}
    if route.endswith("/pair/"):
        return {"POST"}
    if route.startswith("admin/") or not hasattr(view, "access"):
        return {"GET"}
    request = RequestFactory().get("/", SERVER_NAME="localhost")
    request.user = AnonymousUser()
    with suppress(Http404):
        if view(request, **dict.fromkeys(_PARAMETER.findall(route), "1")).status_code == 405:
            return {"POST"}
    return {"GET"}


def paths(route: str, filled: str = "/", done: int = 0) -> Iterator[str]:
    """Yield a route's paths, with names in braces for whatever depends on the house."""
    if not (parameter := _PARAMETER.search(route, done)):
        yield filled + route[done:]
        return
    for pattern, samples in _SAMPLES.items():
        if found := re.search(pattern, route[: parameter.end()]):
            for sample in samples:
                sample = sample.replace("MODEL", found.groupdict().get("model", ""))
                before = filled + route[done : parameter.start()]
                yield from paths(route, before + sample, parameter.end())
            return
    raise LookupError(f"Nothing stands for {parameter[0]} in {route}. Add it to _SAMPLES.")


def reads() -> list[str]:
    found = (paths(route) for route, view in every() if "GET" in methods(route, view))
    return list(dict.fromkeys(path + _NEEDED.get(path, "") for each in found for path in each))


def samples() -> Mapping[str, object]:
    """Return the values of the names in braces."""
    from datetime import timedelta

    from django.utils import timezone

    from audit.models import BackgroundJob, Finding, InboxItem, Report, Round, Visit
    from audit.pit.section.table_forms import FORMS
    from tables.models import House, Staff

    yesterday = House.current().gaming_day(timezone.now()) - timedelta(days=1)
    report = Report.objects.filter(table="W1").latest("pk")
    long_report = Report.objects.filter(table="BJ6").latest("pk")
    patron = Visit.objects.filter(patron__card__startswith="M-").earliest("opened").patron
    firsts = {m._meta.model_name: m._default_manager.first() for m in admin.site._registry}
    return {f"first_{name}": row.pk if row else None for name, row in firsts.items()} | {
        "yesterday": yesterday,
        "busy_day": yesterday - timedelta(days=1),
        "a_month_ago": yesterday - timedelta(days=30),
        "a_year_ago": yesterday - timedelta(days=364),
        "month": f"{yesterday.replace(day=1) - timedelta(days=1):%Y-%m}",
        "shift": report.shift,
        "report": report.pk,
        "long_shift": long_report.shift,
        "round": Round.objects.filter(shift=report.shift).earliest("began").pk,
        "dealer": Staff.objects.get(username="dealer-w1").pk,
        "patron": patron.pk,
        "card": patron.card,
        "act": next(name for name in FORMS if name != "open"),
        "item": InboxItem.objects.filter(closed=None, kind="dispute").earliest("pk").pk,
        "finding": Finding.objects.earliest("pk").pk,
        "job": BackgroundJob.objects.values_list("pk", flat=True).first(),
    }
