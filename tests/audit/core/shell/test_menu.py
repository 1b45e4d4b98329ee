from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.floor.house import saving
from tables.models import Staff, Venue
from tables.models.staff import BACK_OFFICE
from tests.audit.books import example
from tests.forms import soup

ROLES = sorted(BACK_OFFICE)


def links(page, where):
    return {link.text.strip(): link["href"] for link in soup(page).select(f"{where} a")}


@pytest.mark.slow
def test_each_role_is_offered_exactly_the_pages_that_open_for_it(house, office):
    example(house)
    house.callers["manager"].post("patrons/", {"card": "P-17", "name": "Vera"})
    browsers = {role: office(role) for role in ROLES}
    menus = {role: {*links(browsers[role].get("/admin/"), "#menu").values()} for role in ROLES}
    every = set().union(*menus.values())
    assert len(every) > 25
    for role, browser in browsers.items():
        assert menus[role] == {url for url in every if browser.head(url).status_code != 403}, role


@pytest.mark.parametrize("role", ROLES)
def test_a_newcomer_finds_five_tasks_and_the_inbox_on_the_first_page(house, office, role):
    browser = office(role)
    page = browser.get("/admin/")
    tasks = links(page, "#tasks")
    assert len(tasks) == 5
    assert {browser.get(url).status_code for url in tasks.values()} == {200}
    assert soup(page).select_one("#bar a[href='/inbox/'] .count").text.isdecimal()


def test_the_menu_is_the_same_everywhere_and_marks_where_one_is(table, office):
    manager = office("manager")
    menu = links(manager.get("/admin/"), "#menu")
    for path, entry in {
        "/pit/": "The pit",
        "/reports/pit/": "Results",
        "/reports/dealers/": "Dealers",
        "/admin/tables/table/BJ1/change/": "Tables",
        "/rules/table/BJ1/": "Tables",
        "/rules/1/": "Rule sets",
        "/language/": None,
        "/cage/": None,
        "/nowhere/": None,
    }.items():
        page = manager.get(path)
        assert links(page, "#menu") == menu, path
        assert [each.text for each in soup(page).select("#menu [aria-current]")] == [entry][
            : bool(entry)
        ]


def test_the_chosen_days_go_along_from_one_report_to_the_next(table, office):
    asked = "first=2026-03-01&last=2026-03-07&table=BJ1"
    menu = links(office("auditor").get(f"/reports/pit/?{asked}"), "#menu")
    assert menu["Dealers"] == f"/reports/dealers/?{asked}"
    assert menu["Luck or leak"] == f"/luck/?{asked}"
    assert (menu["The pit"], menu["The month"]) == ("/pit/", "/month/")


def test_a_house_is_not_bothered_with_what_it_does_not_use(house, office):
    manager, later = office("manager"), {"Ratings", "Legal caps"}
    assert not later & links(page := manager.get("/admin/"), "#menu").keys()
    assert not soup(page).select("#venue")
    house.callers["manager"].post("patrons/", {"card": "P-17", "name": "Vera"})
    saving.save_venue(Venue(name="Harbour"), None)
    assert later <= links(manager.get("/admin/"), "#menu").keys()


def test_the_bar_names_the_venue_and_never_one_of_another(house, office):
    def named(path):
        return soup(office("manager").get(path)).select_one("#venue").text

    for venue in (harbour := Venue(name="Harbour"), hill := Venue(name="Hill")):
        saving.save_venue(venue, None)
    assert [named("/admin/"), named(f"/reports/pit/?venue={hill.pk}")] == ["All venues", "Hill"]
    Staff.objects.filter(username="manager").update(venues=[harbour.pk])
    assert [named("/admin/"), named(f"/reports/pit/?venue={hill.pk}")] == ["Harbour", "Harbour"]


def test_the_shell_costs_the_same_few_queries_however_long_the_menu_is(house, office):
    house.hire("owner", *ROLES)
    counts = []
    for browser in map(office, ("cashier", "owner")):
        browser.get("/language/")  # the house itself is read once in a process
        with CaptureQueriesContext(connection) as queries:
            browser.get("/language/")
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 6  # two of them are the session and its user


def test_a_managers_first_page_has_the_last_days_figures_and_each_leads_to_its_table(
    house, office, monkeypatch
):
    example(house)
    assert not soup(office("manager").get("/admin/")).select("#morning")
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    manager = office("manager")
    figures = links(manager.get("/admin/"), "#morning")
    assert list(figures) == ["1,300.00", "7,600.00", "17.1%", "6.59"]
    report = soup(manager.get(figures["1,300.00"]))
    assert "1,300.00" in report.select_one(report.select_one(".headlines a")["href"]).text
    assert not soup(office("supervisor").get("/admin/")).select("#morning")
