from base64 import b32decode

import pytest
from django.test import Client
from django_otp.oath import totp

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
