from datetime import date

import pytest

from audit.disputes import steps
from audit.models import Round
from audit.reports.views import REPORTS
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import SystemToken, Venue
from tests.forms import soup, submit
from tests.pit import Caller

LISTS = ("tables", "shifts", "rounds", "disputes", "visits", "findings")


def read(caller, name, **query):
    rows, after = [], ""
    while after is not None:
        answer = caller.get(f"{name}/", params=query | {"after": after})
        assert answer.status_code == 200, answer.text
        rows, after = rows + answer.json()["results"], answer.json()["cursor"]
    return rows


@pytest.fixture
def system(house, nights):
    for day, code in (1, "BJ1"), (1, "BJ2"), (2, "BJ1"):
        nights.work(date(2026, 6, day), code, rounds=2, drops=day == 1)
    sweep()
    return house.add_system()


def test_pages_of_any_size_give_each_row_once(house, system):
    table = house.ready_table("BJ3")
    for card in "ABC":
        house.callers["manager"].post("patrons/", {"card": card, "name": f"Patron {card}"})
        table.accept("seats", {"seat": "ABC".index(card) + 1, "patron": card})
        round = table.deal("Ah 6d Ks ??")["round"]["id"]
        steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
    sweep()
    for name, count in zip(LISTS, (3, 4, Round.objects.count(), 3, 3, 0), strict=True):
        whole = read(system, name)
        assert len(whole) == count, name
        assert read(system, name, limit=1) == read(system, name, limit=3) == whole
    assert [each["rounds"] for each in read(system, "visits", patron="a")] == [3]
    assert "Patron" not in str(read(system, "visits"))


def test_filters_narrow_a_list(system, nights):
    def shifts(name="shifts", **query):
        return sorted({each["shift"] for each in read(system, name, **query)})

    assert shifts(table="bj1") == shifts("rounds", table="BJ1") == [1, 3]
    assert shifts(last="2026-06-01") == shifts("rounds", last="2026-06-01") == [1, 2]
    assert shifts("rounds", shift=2, dealer=nights.crew.dealers[0], status="settled") == [2]
    saving.save_venue(empty := Venue(name="Harbour"), None)
    assert shifts(status="final") == shifts(venue=empty.pk) == []
    wins = [each["win"] for each in read(system, "shifts")]
    assert wins == [f"{nights.wins[1]:.2f}", f"{nights.wins[2]:.2f}", None]


def test_what_is_not_understood_is_refused_by_name(house):
    system = house.add_system()
    for route in (*LISTS, "events", "files/rounds", "months/2026-06", "luck"):
        answer = system.get(f"{route}/?tabel=BJ1")
        assert (answer.status_code, "tabel" in answer.json()["detail"]) == (400, True), route
    for query in (
        "table=NONE",
        "venue=9",
        "first=June",
        "limit=0",
        "limit=1001",
        "status=x",
        "first=0001-01-01",
        "limit=1&limit=2",
        "last=2026-01-01&first=2026-01-02",
    ):
        answer = system.get(f"shifts/?{query}")
        assert (answer.status_code, query.split("=")[0] in answer.text) == (400, True), query
    answer = system.get("rounds/?dealer=999")
    assert (answer.status_code, "no such dealer" in answer.text) == (400, True)
    for route in (*LISTS, "events"):
        for cursor in ("x", "WzFd=%00", "WyJcdTAwMDAiXQ", "å", "WyIiLDEsMV1"):
            assert system.get(f"{route}/?after={cursor}").status_code in (400, 409)


@pytest.mark.parametrize("name", [each.name for each in REPORTS])
def test_a_report_is_json_too_and_honours_a_table(system, name):
    answer = system.get(f"reports/{name}/?first=2026-06-01&table=BJ2&format=json")
    assert "BJ2" in answer.json()["subtitle"] or name == "access"  # which is of no table
    assert "BJ1" not in answer.text


def test_a_systems_token_is_shown_once_and_stops_when_revoked(house, office):
    admin = office("admin")
    page = submit(admin, "/admin/tables/systemtoken/add/", name="Warehouse")
    [token] = {word for word in soup(page).text.split() if word.startswith("pbr_")}
    system = Caller(house.http, token)
    assert system.get("tables/").status_code == 200
    submit(admin, f"/admin/tables/systemtoken/{SystemToken.objects.get().pk}/change/", revoked="on")
    assert system.get("tables/").status_code == 401
