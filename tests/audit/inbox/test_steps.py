"""Acknowledging, assigning and noting are on the record, and safe to send twice."""

import pytest

from audit.core import indexing
from tables.models import Event
from tests.audit.inbox.looking import items, the, win
from tests.forms import filled_in, soup, submit


@pytest.fixture
def item(house, books):
    win(books.table, 5000, 5000, 5000)
    return the(house, "table-loss")


def steps_recorded():
    return list(Event.objects.filter(kind__startswith="item-").values_list("kind", flat=True))


def test_each_step_is_one_event_and_outlasts_a_rebuild(house, item):
    manager, path = house.callers["manager"], f"inbox/{item['id']}"
    other = house.staff["supervisor"]
    for _ in range(2):
        assert manager.post(f"{path}/acknowledge/").status_code == 201
        assert manager.post(f"{path}/notes/", {"note": "Called the pit"}, "k").status_code == 201
    assert the(house, "table-loss")["owner"] == house.staff["manager"].pk
    for _ in range(2):
        assert manager.post(f"{path}/assign/", {"owner": other.pk}).json()["owner"] == other.pk
    assert sorted(steps_recorded()) == ["item-acknowledged", "item-assigned", "item-noted"]
    indexing.forget()
    assert [each["id"] for each in items(house, owner=other.pk)] == [item["id"]]
    history = manager.get(f"{path}/").json()["history"]
    assert [(each["by"], each["what"], each["note"]) for each in history] == [
        ("Manager", "Acknowledged", ""),
        ("Manager", "Note", "Called the pit"),
        ("Manager", "Assigned to Supervisor", ""),
    ]
    assert not any(b"Called" in bytes(each.body) for each in Event.objects.filter(stream="house"))


def test_bad_steps_are_refused_and_leave_nothing(house, books, item):
    manager, path = house.callers["manager"], f"inbox/{item['id']}"
    assert house.callers["cashier"].post(f"{path}/notes/", {"note": "x"}).status_code == 404
    assert manager.post(f"{path}/notes/", {"note": ""}).status_code == 400
    for owner in (house.staff["cashier"].pk, 999):
        assert manager.post(f"{path}/assign/", {"owner": owner}).json()["code"] == "not-theirs"
    assert "table-loss" in manager.get("inbox/?kind=loss").json()["detail"]
    books.table.close_shift()
    items(house)
    owner = {"owner": house.staff["manager"].pk}
    assert manager.post(f"{path}/assign/", owner).json()["code"] == "item-closed"
    assert steps_recorded() == []


def test_the_pages_take_the_same_steps_and_a_stale_form_undoes_nothing(house, item, office):
    manager, supervisor, url = office("manager"), office("supervisor"), item["url"]
    stale = filled_in(manager.get(url), "#owning")
    assert supervisor.post(url, {"acknowledge": "pit"}).url == "/pit/"
    assert manager.post(url, {"acknowledge": "https://example.com/"}).url == url
    told = manager.post(url, stale | {"owner": house.staff["surveillance"].pk}, follow=True)
    assert "Someone else has just changed its owner" in told.text
    assert len(soup(supervisor.get("/inbox/?show=mine")).select("[data-kind]")) == 1
    submit(manager, url, "#owning", owner=house.staff["surveillance"].pk)
    submit(manager, url, "#noting", note="<b>Watch</b> seat 1")
    history = soup(supervisor.get(url)).select_one("#history").text
    assert "Assigned to Surveillance" in history
    assert "<b>Watch</b> seat 1" in history
