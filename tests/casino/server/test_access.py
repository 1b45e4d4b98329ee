"""Every role against every page and API route. A route that is not listed here fails the test."""

import re
from uuid import UUID

import pytest
from django.contrib import admin
from django.urls import get_resolver

from audit.disputes import steps
from audit.shifts.tasks import sweep
from tables.models import Role
from tests.pit import Caller

STAFF = " ".join(Role.values)
OFFICE = "admin auditor cashier compliance manager supervisor surveillance"
WATCHERS = "auditor manager surveillance"
READERS = "manager auditor system"
ANYONE = f"{STAFF} tablet reader system nobody"

API = {
    "GET tables/BJ1/": f"{STAFF} tablet",
    "GET tables/BJ1/rounds/": "tablet",
    "POST tables/BJ1/rounds/": "tablet",
    "POST tables/BJ1/cards/": "tablet reader",
    "POST tables/BJ1/actions/": "tablet",
    "POST tables/BJ1/shoes/": "tablet",
    "POST tables/BJ1/backlog/": "tablet",
    "POST tables/BJ1/dealer/sign-in/": "tablet",
    "POST tables/BJ1/dealer/sign-out/": "tablet",
    # From a tablet these also take a supervisor's PIN, wherever the floor's rules ask for one.
    "POST tables/BJ1/undo/": "tablet supervisor",
    "POST tables/BJ1/corrections/": "tablet supervisor",
    "POST tables/BJ1/corrections/preview/": "tablet supervisor",
    "POST tables/BJ1/reviews/": "supervisor auditor manager",
    "GET shifts/1/reviews/": f"supervisor {WATCHERS}",
    "POST tables/BJ1/rulings/": "tablet supervisor",
    "POST tables/BJ1/disagreements/": "tablet",
    "POST tables/BJ1/strays/": "tablet supervisor",
    "POST tables/BJ1/answers/": "tablet supervisor",
    "GET tables/BJ1/losses/": "tablet reader",
    "POST tables/BJ1/losses/": "tablet reader",
    "POST tables/BJ1/gaps/": "tablet supervisor",
    "POST tables/BJ1/recording/suspend/": "tablet supervisor",
    "POST tables/BJ1/recording/resume/": "tablet supervisor",
    "POST tables/BJ1/shift/open/": "tablet supervisor",
    "POST tables/BJ1/shift/close/": "tablet supervisor",
    "POST tables/BJ1/disputes/": "tablet supervisor",
    "POST tables/BJ1/shift/change/": "tablet supervisor",
    "POST tables/BJ1/counts/": "tablet supervisor",
    "POST tables/BJ1/repayments/": "tablet supervisor",
    "POST tables/BJ1/slips/": "tablet supervisor",
    "POST tables/BJ1/slips/1/void/": "tablet supervisor cashier",
    "POST tables/BJ1/amendments/": "tablet supervisor cashier",
    "POST tables/BJ1/slips/1/confirm/": "cashier",
    "POST tables/BJ1/drops/": "cashier",
    "POST tables/BJ1/drops/split/": "cashier",
    "POST tables/BJ1/buy-ins/": "tablet",
    "POST tables/BJ1/cash-outs/": "tablet",
    "POST tables/BJ1/seats/": "tablet reader supervisor",
    "POST tables/BJ1/ratings/": "tablet supervisor",
    "POST tables/BJ1/markers/": "tablet supervisor",
    "POST patrons/": "supervisor cashier manager compliance",
    "POST imports/patrons/": "supervisor manager compliance",
    "GET patrons/P1/": "supervisor cashier manager compliance surveillance",
    "POST patrons/P1/": "supervisor cashier manager compliance",
    "POST patrons/P1/merge/": "supervisor manager compliance",
    "POST patrons/P1/unmerge/": "supervisor manager compliance",
    "POST patrons/P1/buy-ins/": "supervisor manager compliance",
    "GET patrons/P1/export/": "manager compliance",
    "POST patrons/P1/erase/": "manager compliance",
    "POST patrons/P1/cash/": "cashier",
    "GET patron-alerts/": "supervisor manager compliance auditor",
    "GET patron-reports/access/": f"{READERS} supervisor compliance cashier",
    "POST cash-cases/1/close/": "compliance",
    "GET markers/1/": "supervisor manager compliance auditor cashier",
    "POST markers/1/": "supervisor cashier",
    "GET reports/access/": READERS,
    "GET reports/morning/": READERS,
    "GET reports/advice/": READERS,
    "GET reports/dealers/1/": READERS,
    "POST limits/": "supervisor manager",
    "POST tables/BJ1/payout-tests/": "tablet",
    "POST tables/BJ1/payout-tests/answers/": "tablet",
    "GET months/2026-06/": READERS,
    "POST months/2026-06/close/": "auditor",
    "GET tables/": f"{READERS} supervisor surveillance admin",
    "GET shifts/": READERS,
    "GET rounds/": f"{READERS} supervisor surveillance",
    "GET disputes/": f"{READERS} supervisor",
    "GET visits/": f"{READERS} supervisor compliance",
    "GET events/": "auditor system",
    "GET files/access/": READERS,
    "GET findings/": f"{WATCHERS} system",
    "GET findings/1/": f"{WATCHERS} system",
    "POST findings/1/close/": "surveillance",
    "GET luck/": f"{WATCHERS} system",
    "POST findings/1/pass/": "surveillance",
    "POST tables/BJ1/help/": "tablet reader",
    "POST tables/BJ1/incidents/": "tablet",
    "GET patrons/P1/notes/": "supervisor manager compliance surveillance",
    "POST patrons/P1/notes/": "supervisor manager compliance surveillance",
    "POST patrons/P1/watch/": "supervisor manager compliance surveillance",
    "GET inbox/": STAFF,
    "GET inbox/1/": STAFF,
    "POST inbox/1/acknowledge/": STAFF,
    "POST inbox/1/assign/": STAFF,
    "POST inbox/1/notes/": STAFF,
    "POST pairing/": ANYONE,
    "GET shifts/1/report/": f"{WATCHERS} system",
    "GET checkpoint/": f"{STAFF} system",
    "GET checkpoint/keys/": f"{STAFF} system",
    "GET schema/": ANYONE,
}

# Who reads a model's pages, and who adds one.
ADMIN = {
    "tables/staff": ("admin auditor", "admin"),
    "tables/stafftoken": ("admin auditor", "admin"),
    "tables/systemtoken": ("admin auditor", "admin"),
    "audit/bookkeeping": ("auditor manager", ""),
    "tables/device": ("admin auditor", "admin"),
    "tables/codemap": ("admin auditor", "admin"),
    "tables/table": ("admin auditor manager supervisor", "admin"),
    "tables/ruleset": ("admin auditor manager supervisor", "manager"),
    "tables/venue": ("admin auditor manager", "admin manager"),
    "audit/channel": ("admin auditor", "admin"),
    "audit/inboxthresholds": ("auditor manager supervisor", "manager"),
    "tables/game": ("admin auditor manager supervisor", "admin manager"),
    "audit/revenueaccount": ("auditor manager", "manager"),
    "tables/cap": ("admin auditor manager", "manager"),
    "tables/chip": ("auditor cashier manager supervisor", "manager"),
    "tables/policy": ("auditor compliance manager", ""),
    "tables/patron": (
        "cashier compliance manager supervisor surveillance",
        "cashier compliance manager supervisor",
    ),
    "audit/round": ("auditor manager supervisor surveillance", ""),
    "audit/dispute": ("auditor cashier manager supervisor", "supervisor"),
    "audit/shift": (WATCHERS, ""),
    "audit/report": (WATCHERS, ""),
    "audit/houseevent": ("auditor", ""),
}

PAGES = {
    "GET /admin/": OFFICE,
    "GET /reports/": "auditor manager",
    "GET /reports/pit/": "auditor manager",
    "GET /reports/advice/": "auditor manager",
    "GET /reports/dealers/": "auditor manager",
    "GET /reports/dealers/1/": "auditor manager",
    "GET /limits/": "manager supervisor",
    "GET /reports/access/": "auditor manager",
    "POST /reports/sign/": "auditor",
    "GET /month/": "auditor manager",
    "POST /month/": "auditor",
    "GET /files/": "auditor manager",
    "POST /files/": "auditor",
    "GET /imports/staff/": "admin",
    "GET /imports/codes/": "admin",
    "GET /imports/patrons/": "compliance manager supervisor",
    "GET /review/": "auditor manager supervisor surveillance",
    "GET /review/past/": "auditor manager supervisor surveillance",
    "GET /cage/": "auditor cashier supervisor",
    "GET /cage/slips/1/": "auditor cashier supervisor",
    "GET /cage/drop/": "cashier",
    "GET /imports/drops/": "cashier",
    "GET /tray/table/BJ1/": f"cashier supervisor {WATCHERS}",
    "GET /tray/1/": f"cashier supervisor {WATCHERS}",
    "GET /two-step/": OFFICE,
    "GET /language/": OFFICE,
    "GET /rules/1/": OFFICE,
    "GET /rules/table/BJ1/": OFFICE,
    "GET /admin/tables/ruleset/1/toml/": "admin auditor manager supervisor",
    "GET /admin/tables/ruleset/import/": "manager",
    "GET /admin/tables/ruleset/edges/": "manager",
    "POST /admin/tables/device/1/pair/": "admin",
    "GET /admin/password_change/": OFFICE,
    "GET /patrons/1/": "cashier compliance manager supervisor surveillance",
    "GET /patrons/1/privacy/": "compliance manager",
    "GET /staff/1/privacy/": "admin",
    "GET /patrons/file/": "compliance manager supervisor",
    "GET /patrons/table/BJ1/": "supervisor",
    "GET /patrons/reports/markers/": "auditor cashier compliance manager supervisor",
    "GET /patrons/buy-ins/": "compliance manager supervisor",
    "GET /patrons/cases/": "auditor compliance manager supervisor",
    "GET /cage/cash/": "cashier",
    "GET /markers/1/": "auditor cashier compliance manager supervisor",
    "GET /search/": OFFICE,
    "GET /tray/table/BJ1/fill/": "supervisor",
    "GET /tray/table/BJ1/credit/": "supervisor",
    "GET /section/": "supervisor",
    "GET /section/tables/": "supervisor",
    "GET /section/BJ1/seat/": "supervisor",
    "GET /section/BJ1/seat/1/": "supervisor",
    "GET /section/BJ1/access/": "supervisor",
    "GET /inbox/": OFFICE,
    "GET /inbox/1/": OFFICE,
    "GET /inbox/messages/": OFFICE,
    "GET /findings/": WATCHERS,
    "GET /findings/1/": WATCHERS,
    "GET /luck/": WATCHERS,
    "GET /pit/": f"supervisor {WATCHERS}",
    "GET /pit/BJ1/open/": "supervisor",
    "POST /pit/breaks/1/": "supervisor",
    f"GET /errands/{UUID(int=1)}/": OFFICE,
    "POST /pit/BJ1/answer/": "supervisor",
    "POST /pit/BJ1/spare/": "supervisor",
}
PUBLIC = {"/", "/healthz", "/api/docs/", "/table/", "/table/manifest.json", "/table/worker.js"}
PUBLIC |= {"/table/move/", "/trust/", "/trust/pitbook.crt", "/metrics"}
SIGNING_IN = {"/admin/login/", "/admin/password_change/"}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(pattern.pattern)
        if getattr(pattern, "namespace", None) == "admin":
            continue
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, path)
        elif not path.startswith("^"):
            yield "/" + re.sub(
                "<id:[a-z]+>",
                "1",
                path.replace("<code:table>", "BJ1")
                .replace("<card:card>", "P1")
                .replace("patrons/reports/<slug:name>", "patrons/reports/markers")
                .replace("<slug:name>", "access")
                .replace("<slug:kind>", "patrons")
                .replace("<slug:month>", "2026-06")
                .replace("<uuid:id>", str(UUID(int=1))),
            )


def test_every_route_is_listed():
    listed = {f"/api/v1/{call.split()[1]}" for call in API} | {page.split()[1] for page in PAGES}
    outside = {path for path in routes() if not path.startswith("/admin/")}
    assert outside ^ {path for path in listed if not path.startswith("/admin/")} == PUBLIC
    models = {f"{m._meta.app_label}/{m._meta.model_name}" for m in admin.site._registry}
    models |= {"/".join(path.split("/")[2:4]) for path in routes() if "/admin/audit/" in path}
    assert models ^ set(ADMIN) == set()
    assert set(routes()) - outside - {p for p in routes() if "/admin/audit/" in p} == SIGNING_IN


@pytest.mark.slow
def test_who_is_let_into_each_api_route(house, table):
    callers = house.callers | {"tablet": table, "nobody": Caller(house.http, "none")}
    callers["reader"] = house.add_device("BJ1", kind="reader")
    callers["system"] = house.add_system()
    stranger = house.add_table("BJ2")
    for call, expected in API.items():
        method, path = call.split()
        body = {"json": {"unknown field": 1}} if method == "POST" else {}
        answers = {name: c.request(method, path, **body).status_code for name, c in callers.items()}
        assert max(answers.values()) < 500, call
        assert {n for n, status in answers.items() if status not in (401, 403)} == set(
            expected.split()
        ), call
        if "BJ1" in path:
            assert stranger.request(method, path, **body).status_code == 403, call


@pytest.mark.slow
def test_who_is_let_into_each_page(house, table, office, client):
    round = table.deal("Ah 6d Ks ??")["round"]["id"]
    steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
    house.add_system()
    table.close_shift()
    sweep()
    browsers = {role: office(role) for role in Role.values} | {"nobody": client}
    pages = dict(PAGES)
    for model, (readers, adders) in ADMIN.items():
        id = {"audit/round": round, "tables/table": "BJ1"}.get(model, 1)
        pages |= {f"GET /admin/{model}/": readers, f"GET /admin/{model}/add/": adders}
        if model != "tables/codemap":
            pages |= {
                f"GET /admin/{model}/{id}/change/": readers,
                f"POST /admin/{model}/{id}/delete/": "",
            }

    def is_let_in(browser, method, path):
        answer = browser.generic(method, path)
        is_no_route = answer.resolver_match.func.__name__ == "catch_all_view"
        if is_no_route and answer.status_code == 404:
            return False
        return answer.status_code != 403 and "/login/" not in answer.get("Location", "")

    for page, expected in pages.items():
        let_in = {name for name, browser in browsers.items() if is_let_in(browser, *page.split())}
        assert let_in == set(expected.split()), page


def test_every_route_refuses_a_parameter_that_it_does_not_know(house, table):
    callers = house.callers | {"tablet": table, "system": house.add_system()}
    for call, allowed in API.items():
        method, path = call.split()
        answer = callers[allowed.split()[0]].request(method, f"{path}?tabel=BJ1")
        assert (answer.status_code, "no parameter 'tabel'" in answer.text) == (400, True), call
