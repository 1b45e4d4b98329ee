from datetime import date

import pytest

from audit.integrity.verifying import whole
from tables.floor.house import saving
from tables.models import Cap, Event, Table, Venue
from tests.forms import soup

BOTH = {"tables": ["BJ1", "BJ2"]}


@pytest.fixture
def tablets(house):
    venue = Venue(name="Harbour")
    saving.save_venue(venue, None)
    saving.save_cap(Cap(venue=venue, since=date(2020, 1, 1), stake=300_00), None)
    return house.add_table("BJ1"), house.add_table("BJ2", venue=venue, max_bet=200_00)


def minimums():
    return list(Table.objects.values_list("min_bet", flat=True))


def test_every_table_is_told_and_a_repeat_undoes_no_later_change(house, tablets):
    manager = house.callers["manager"]
    first = manager.post("limits/", BOTH | {"min_bet": "10"}, key="k")
    assert [each.state()["limits"]["min_bet"] for each in tablets] == ["10.00"] * 2
    assert Event.objects.filter(kind="table").count() == 4
    manager.post("limits/", {"tables": ["BJ2"], "min_bet": "25"})
    assert manager.post("limits/", BOTH | {"min_bet": "10"}, key="k").json() == first.json()
    assert minimums() == [10_00, 25_00]
    assert whole.verify().faults == []


@pytest.mark.parametrize(
    ("who", "asked", "code"),
    [
        ("manager", {"min_bet": "10", "max_bet": "400"}, "over-cap"),
        ("manager", {"min_bet": "250"}, "upside-down"),
        ("manager", {"min_bet": "10.03"}, "unconfirmed"),
        ("manager", {"min_bet": "10", "tables": ["BJ1", "BJ9"]}, "not-found"),
        ("manager", {}, "malformed"),
        ("supervisor", {"min_bet": "10", "max_bet": "250"}, "out-of-range"),
    ],
)
def test_if_one_table_cannot_change_none_does(house, tablets, who, asked, code):
    assert house.callers[who].post("limits/", BOTH | asked).json()["code"] == code
    assert minimums() == [5_00, 5_00]


def test_a_manager_changes_no_table_of_another_venue(house, tablets, office):
    house.staff["manager"].venues = [Venue.objects.get().pk]
    saving.save_staff(house.staff["manager"], None)
    assert house.callers["manager"].post("limits/", BOTH | {"min_bet": "10"}).status_code == 403
    assert "BJ1" not in office("manager").get("/limits/").text
    assert minimums() == [5_00, 5_00]


def test_the_page_changes_the_ticked_tables_unless_it_is_out_of_date(house, tablets, office):
    browser = office("supervisor")

    def opened():
        form = soup(browser.get("/limits/")).select_one("main form")
        hidden = {each["name"]: each["value"] for each in form.select("[type=hidden]")}
        return hidden | {"tables": [box["value"] for box in form.select("[name=tables]")]}

    first, second = opened(), opened()
    assert browser.post("/limits/", first | {"min_bet": "25"}).status_code == 302
    assert "changed meanwhile" in browser.post("/limits/", second | {"min_bet": "10"}).text
    assert minimums() == [25_00, 25_00]
    assert browser.post("/limits/", opened() | {"min_bet": "5"}).status_code == 302
