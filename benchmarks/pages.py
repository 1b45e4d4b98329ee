"""The back office's pages, as a manager's browser gets them from a running house."""

import statistics
from collections.abc import Iterator
from typing import NamedTuple

import httpx

from benchmarks import house

VISITS = 11


class Page(NamedTuple):
    name: str
    path: str
    queries: int  # through the ORM


def prepare() -> tuple[str, list[Page]]:
    """A manager's session, and the pages. Django must be set up on the house."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from audit.models import Round
    from tables.models import Staff

    browser, round = Client(SERVER_NAME="localhost"), Round.objects.filter(table="BJ50")[300]
    browser.force_login(Staff.objects.get(username="manager"))
    paths = {
        "round search": "/admin/audit/round/?table=BJ50&seat=3&time=23:00&happened=close-insurance",
        "a search that finds nothing": "/admin/audit/round/?stake=7",
        "a round's page": f"/admin/audit/round/{round.id}/change/",
        "the morning page": "/reports/",
        "today's results": "/reports/pit/",
        "the month": "/month/",
        "yield": "/reports/floor/",
        "the files": "/files/",
        "luck or leak": "/luck/",
        "a patron's page": "/patrons/1/",
    }
    pages = []
    for name, path in paths.items():
        with CaptureQueriesContext(connection) as queries:
            browser.get(path)
        pages.append(Page(name, path, len(queries)))
    return browser.cookies["sessionid"].value, pages


def timed(demo: house.Demo, session: str, pages: list[Page]) -> Iterator[str]:
    url, cookies = f"http://127.0.0.1:{demo.port}", {"sessionid": session}
    with httpx.Client(base_url=url, cookies=cookies, trust_env=False, timeout=60) as browser:
        for name, path, queries in pages:
            visits = [browser.get(path).raise_for_status() for _ in range(VISITS)]
            first, *later = (1000 * visit.elapsed.total_seconds() for visit in visits)
            median = f"{statistics.median(later):.0f} ms (target 300)"
            yield f"{name}: {median}, {first:.0f} the first time, {queries} ORM queries"
