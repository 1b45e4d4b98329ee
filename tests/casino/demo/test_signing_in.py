from datetime import time

import pytest
from django.test import Client
from django_otp.plugins.otp_totp.models import TOTPDevice

from tables.floor.house import saving
from tables.models import Event, House, Role, Staff
from tables.models.staff import BACK_OFFICE
from tests.forms import soup

PAGE = "/admin/login/"


@pytest.fixture
def demo_house(database, settings, tmp_path):
    settings.HOME = tmp_path
    house = House(name="Demo", currency="EUR", decimals=2, demo=True)
    house.time_zone, house.day_starts = "UTC", time(6)
    saving.found_house(house)
    for role in Role.values:
        saving.save_staff(Staff(username=role, name=role.title(), roles=[role]), None)


def offered():
    return {button["value"] for button in soup(Client().get(PAGE)).select("button[name=role]")}


def is_let_in(role):
    browser = Client()
    browser.post(PAGE, {"role": role})
    return browser.get("/admin/").status_code == 200


def test_in_the_demo_one_click_signs_in_as_any_role_and_is_recorded(demo_house):
    assert offered() == set(Role.values)
    assert all(map(is_let_in, BACK_OFFICE))
    assert Event.objects.filter(kind="sign-in").count() == len(BACK_OFFICE)
    assert Client().post(PAGE, {"role": "dealer"}).url == "/table/"


def test_it_leads_on_only_to_a_page_of_our_own(demo_house):
    assert Client().post(f"{PAGE}?next=/pit/", {"role": "manager"}).url == "/pit/"
    assert Client().post(f"{PAGE}?next=//example.org/", {"role": "manager"}).url == "/admin/"


def test_it_takes_the_pages_own_form(demo_house):
    assert Client(enforce_csrf_checks=True).post(PAGE, {"role": "admin"}).status_code == 403


def test_it_opens_no_account_that_was_added_switched_off_or_given_two_steps(demo_house):
    saving.save_staff(Staff(username="ada", name="Ada", roles=["admin"]), None)
    Staff.objects.filter(username="cashier").update(is_active=False)
    TOTPDevice.objects.create(user=Staff.objects.get(username="auditor"), confirmed=True)
    assert set(Role.values) - offered() == {"cashier", "auditor"}
    assert not any(map(is_let_in, ["ada", "cashier", "auditor"]))


@pytest.mark.parametrize("row_says_demo", [False, True])
def test_a_real_house_lets_nobody_in_so_even_if_its_row_is_altered(house, superuser, row_says_demo):
    superuser.execute("UPDATE tables_house SET demo = %s", [row_says_demo])
    House.current.cache_clear()
    assert House.current().demo == row_says_demo
    assert offered() == set()
    assert {Client().post(PAGE, {"role": role}).status_code for role in Role.values} == {403}
    assert not any(map(is_let_in, Role.values))
