from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from tables.models import Chip, CodeMap, Device, Policy, Staff, StaffToken, Table
from tests.forms import errors, filled_in, imported, send_later, soup, submit
from tests.house import PASSWORD

TABLE = "/admin/tables/table/BJ1/change/"


def page_of(row):
    return f"/admin/tables/{row._meta.model_name}/{row.pk}/change/"


def send_again(browser, refused):
    return browser.post(refused.wsgi_request.path, filled_in(refused, "#content form[method=post]"))


def test_a_leaver_stays_gone_however_often_the_old_form_is_sent(house, office):
    admin, page = office("admin"), page_of(house.staff["cashier"])
    send = send_later(admin, page)
    submit(office("admin"), page, is_active=None, roles=["dealer", "cashier"])
    for _ in range(2):
        refused = send(name="Cash Ier", new_pin="9753")
        assert "Active: from Yes to No" in errors(refused)
        assert "Roles: from Cashier to Dealer and Cashier" in errors(refused)
    assert Staff.objects.get(username="cashier").name == "Cashier"

    assert send_again(admin, refused).status_code == 302
    saved = Staff.objects.get(username="cashier")
    assert (saved.name, saved.is_active, saved.roles) == ("Cash Ier", False, ["dealer", "cashier"])
    assert saved.pin != house.staff["cashier"].pin


@pytest.mark.parametrize(
    ("model", "role", "theirs", "mine", "message"),
    [
        (Table, "manager", {"min_bet": "10"}, {"burns": "on"}, "Minimum bet: from 5.00 to 10.00"),
        (
            Table,
            "admin",
            {"cards_from": "suits"},
            {"seats": "5"},
            "to The dealer taps the rank and",
        ),
        (Policy, "manager", {"review_threshold": "7"}, {"dispute_limit": "1"}, "from - to 7.00"),
        (Policy, "manager", {"mail_at": "13:30"}, {"dispute_limit": "1"}, "to 13:30"),
        (Chip, "manager", {"in_use": None}, {"colour": "#000000"}, "In use: from Yes to No"),
        (Device, "admin", {"revoked": "on"}, {"name": "Left"}, "Revoked: from No to Yes"),
        (StaffToken, "admin", {"name": "Desk"}, {"revoked": "on"}, "Name: from Test to Desk"),
    ],
)
def test_every_form_says_what_changed_and_then_keeps_both(
    office, table, model, role, theirs, mine, message
):
    def values():
        return model.objects.values().get(pk=row.pk)

    row, browser = model.objects.first(), office(role)
    send, first = send_later(browser, page_of(row)), values()
    assert submit(office(role), page_of(row), **theirs).status_code == 302
    second = values()
    refused = send(**mine)
    assert (message in errors(refused), values()) == (True, second)
    assert send_again(browser, refused).status_code == 302
    assert {name for name in first if values()[name] != second[name]} == set(mine)


def test_a_table_form_from_before_new_rules_names_both_versions(office, table):
    manager = office("manager")
    send = send_later(manager, TABLE)
    submit(manager, page_of(Table.objects.get().rules), decks="8")
    refused = send(max_bet="100")
    assert errors(refused).endswith("Rules: from las-vegas v1 to las-vegas v2")
    assert send_again(manager, refused).status_code == 302
    assert (Table.objects.get().rules.version, Table.objects.get().max_bet) == (2, 100_00)


def test_secrets_and_codes_are_only_said_to_have_changed(house, office):
    admin, page = office("admin"), page_of(house.staff["cashier"])
    send = send_later(admin, page)
    submit(admin, page, new_pin="1111", new_password="another long one")
    assert errors(send()).endswith("Password: changedPIN: changed")

    imported(admin, "codes", "code,card\n1,8h")
    page = page_of(CodeMap.objects.get())
    send = send_later(admin, page)
    imported(admin, "codes", "code,card\n1,9h")
    assert "Codes: changed" in errors(send(name="B"))


def test_signing_in_or_dealing_does_not_make_a_form_stale(house, office, table, client):
    pages = [page_of(house.staff["cashier"]), page_of(Device.objects.get()), TABLE]
    sends = [send_later(office("admin"), page) for page in pages]
    submit(client, "/admin/login/", username="cashier", password=PASSWORD)
    table.deal("Ah 6d Ks ??")
    assert [send().status_code for send in sends] == [302] * 3


def test_of_forms_that_are_sent_at_one_moment_only_one_is_saved(office, table):
    def save(send, low):
        try:
            return send(min_bet=low).status_code
        finally:
            connections.close_all()

    sends = [send_later(office("manager"), TABLE) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(save, sends, ["10", "15", "20", "25"])) == [200, 200, 200, 302]


def test_a_reader_of_the_staff_sees_roles_in_words(house, office):
    page = office("auditor").get(page_of(house.staff["cashier"]))
    assert soup(page).select_one(".field-roles_held .readonly").text == "Cashier"


@pytest.mark.parametrize("opened", [None, "signed with another secret"])
def test_a_form_that_does_not_say_how_its_row_was_saves_nothing(office, table, opened):
    assert "Nothing was saved" in errors(submit(office("manager"), TABLE, min_bet=9, opened=opened))
    assert Table.objects.get().min_bet == 5_00
