from datetime import timedelta

from django.utils import timezone

from audit.integrity.house_log import search
from audit.shifts.tasks import sweep
from tables.blackjack.presets import preset
from tables.floor.house import saving
from tests.forms import soup, submit

LIST = "/admin/audit/houseevent/"


def rows(browser, **query):
    found = soup(browser.get(LIST, query)).select(".house-events tbody tr")
    return [" ".join(row.select("td")[3].text.split()) for row in found]


def marked(page):
    return [(each.text, each.find_next("ins").text) for each in soup(page).select("del")]


def test_the_house_stream_has_failed_sign_ins_and_changes_but_no_secret(client, office, table):
    client.post("/admin/login/", {"username": "hunter2", "password": "guess"})
    submit(office("manager"), "/admin/tables/table/BJ1/change/", min_bet="10")
    stream = office("auditor").get(LIST).text
    assert "sign-in-failed" in stream
    assert "min_bet: 5.00 → 10.00" in stream
    assert "hunter2" not in stream


def test_a_change_is_marked_in_the_list_and_on_its_own_page(house, office):
    saving.publish_rules("las-vegas", preset("las-vegas", 2, {"decks": 2}), None)
    auditor = office("auditor")
    listed = auditor.get(LIST, {"kind": "rule-set"})
    page = auditor.get(soup(listed).select_one(".house-events tbody a")["href"])
    assert marked(listed) == marked(page) == [("1", "2"), ("6", "2")]
    assert "{" not in soup(page).select_one("#content").text


def test_events_are_found_by_person_table_and_day(house, office, table, monkeypatch):
    monkeypatch.setattr(search, "_PAGE", 2)
    house.add_table("BJ2")
    dealer = house.staff["dealer"]
    dealer.roles = ["cashier"]
    saving.save_staff(dealer, house.staff["admin"])
    auditor, today = office("auditor"), house.row.gaming_day(timezone.now())
    changed = f"Changed: {dealer._meta.verbose_name} {dealer.pk}"
    assert rows(auditor, person=dealer.pk)[0] == rows(auditor, person=house.staff["admin"].pk)[0]
    assert rows(auditor, person=dealer.pk)[0] == changed != rows(auditor)[0]
    assert rows(auditor, table="BJ2") == ["Added: device 2", "Added: table BJ2"]
    assert rows(auditor, first=today, last=today) == rows(auditor)
    assert rows(auditor, last=today - timedelta(days=1)) == []


def test_an_event_names_the_shift_the_dispute_or_the_rule_set_that_it_is_about(office, table):
    def details(kind):
        row = soup(auditor.get(LIST, {"kind": kind})).select_one(".house-events tbody tr")
        return [each.text for each in row.select("td:last-child div")]

    auditor, id = office("auditor"), table.deal("T 9 8 ?? stand T", {1: 10})["round"]["id"]
    claim = {"round": id, "seat": 1, "claim": "Short", "amount": "10"}
    submit(office("supervisor"), "/admin/audit/dispute/add/", **claim)
    table.close_shift()
    sweep()
    saving.publish_rules("las-vegas", preset("las-vegas", 2, {"decks": 2}), None)
    assert details("dispute-opened")[0] == f"Dispute: 1 ({id})"
    assert details("report")[0] == "Shift: 1 (BJ1)"
    assert details("rule-set")[0] == "Name: las-vegas"
