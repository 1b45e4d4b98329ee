from base64 import b32decode
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django_otp.oath import totp

from tables.models import HOUSE_STREAM, Event, Staff
from tables.records.envelope import decode
from tests.forms import soup, submit
from tests.house import PASSWORD


def signs_in(username, password=PASSWORD, address="127.0.0.1", **more):
    browser = Client(REMOTE_ADDR=address)
    submit(browser, "/admin/login/", username=username, password=password, **more)
    return browser.get("/admin/").status_code == 200


def test_five_wrong_passwords_lock_that_name_at_that_address(house, superuser):
    assert not any(signs_in(name, "a guess") for name in ("auditor", "AUDITOR", "Auditor") * 2)
    assert not signs_in("auditor")
    assert signs_in("auditor", address="127.0.0.2")
    assert signs_in("manager")
    [(stored,)] = superuser.execute("SELECT string_agg(a::text, '') FROM axes_accessattempt a")
    assert "guess" not in stored
    assert "auditor" not in stored.lower()


NEW = "a quite different one"


def lock_out(username):
    assert not any(signs_in(username, "a guess") for _ in range(5))
    assert not signs_in(username)


def password_changes():
    """Whose it was, and who changed it."""
    events = Event.objects.filter(stream=HOUSE_STREAM, kind="staff-details").order_by("seq")
    records = [decode(bytes(event.body)) for event in events]
    return [(r.entry["id"], r.by) for r in records if r.entry["changed"] == ["password"]]


def test_changing_ones_own_password_is_on_the_record_and_keeps_the_session(house, office):
    auditor, id = office("auditor"), house.staff["auditor"].pk
    for old, new in ((PASSWORD, NEW), ("a wrong one", PASSWORD), (NEW, PASSWORD)):
        typed = {"old_password": old, "new_password1": new, "new_password2": new}
        submit(auditor, "/admin/password_change/", **typed)
    assert password_changes() == [(id, id)] * 2
    assert auditor.get("/admin/").status_code == 200


def test_an_admins_reset_lifts_that_persons_lockout_and_nobody_elses(house, office):
    lock_out("Auditor"), lock_out("manager")
    page = f"/admin/tables/staff/{house.staff['auditor'].pk}/change/"
    submit(office("admin"), page, name="Renamed")
    assert not signs_in("auditor")
    submit(office("admin"), page, new_password=NEW)
    assert (signs_in("auditor", NEW), signs_in("manager")) == (True, False)
    assert password_changes() == [(house.staff["auditor"].pk, house.staff["admin"].pk)]


def test_a_new_pin_lifts_the_lockout_at_the_table(house, office, table):
    dealer = house.credentials("dealer")
    wrong = [table.send("dealer/sign-in", dealer | {"pin": "0000"}).status_code for _ in range(6)]
    assert wrong[-1] == 429
    submit(
        office("admin"), f"/admin/tables/staff/{house.staff['dealer'].pk}/change/", new_pin="1357"
    )
    table.accept("dealer/sign-in", dealer | {"pin": "1357"})


def test_the_command_records_the_change_and_lifts_the_lockout(house):
    lock_out("auditor")
    with mock.patch("getpass.getpass", side_effect=["short", "short", NEW, "a typo", NEW, NEW]):
        call_command("changepassword", "auditor")
    assert signs_in("auditor", NEW)
    with mock.patch("getpass.getpass", return_value="short"), pytest.raises(CommandError):
        call_command("changepassword", "auditor")
    assert password_changes() == [(house.staff["auditor"].pk, None)]


def test_the_command_does_not_bring_back_someone_who_left_while_it_asked(house, office):
    def typed(prompt):
        page = f"/admin/tables/staff/{house.staff['auditor'].pk}/change/"
        submit(office("admin"), page, is_active=None)
        return NEW

    with mock.patch("getpass.getpass", typed):
        call_command("changepassword", "auditor")
    assert not Staff.objects.get(username="auditor").is_active


@pytest.fixture
def key(office):
    auditor = office("auditor")
    key = b32decode(soup(auditor.get("/two-step/")).select_one("#key").text)
    assert signs_in("auditor"), "it is not on until a code has been typed"
    assert submit(auditor, "/two-step/", code=f"{totp(key):06}").status_code == 302
    return key


def test_with_two_steps_a_code_is_needed_and_works_once(key):
    code = f"{totp(key, drift=1):06}"
    assert signs_in("auditor", code=f"{code[:3]} {code[3:]}")
    assert not signs_in("auditor", code=code)
    assert not signs_in("auditor")


def test_an_admin_switches_two_steps_off_for_a_lost_phone(house, office, key):
    page = f"/admin/tables/staff/{house.staff['auditor'].pk}/change/"
    submit(office("admin"), page, end_two_step="on")
    assert signs_in("auditor")
