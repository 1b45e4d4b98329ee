"""Two-step sign-in against a real server, with an authenticator that shares no code with it."""

import time
from base64 import b32decode
from urllib.parse import parse_qs, urlsplit

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from tests.forms import soup, submit
from tests.house import PASSWORD as HOUSE_PASSWORD
from tests.served import Served, pitbook

PASSWORD = "a long password"
STEP = 30  # seconds that a code lasts


@pytest.fixture
def served(tmp_path):
    house = ["--name=Casino", "--currency=EUR", "--time-zone=UTC", "--admin=boss"]
    assert pitbook(tmp_path / "house", "init", *house, f"--password={PASSWORD}").returncode == 0
    with Served(tmp_path / "house") as served:
        yield served


def signed_in(served, username, password=PASSWORD, **code):
    browser = served.client()
    submit(browser, "/admin/login/?next=/admin/", username=username, password=password, **code)
    return browser if browser.get("/admin/").status_code == 200 else None


def scanned(browser):
    """Gives the code that a phone would show so many steps from now."""
    link = urlsplit(soup(browser.get("/two-step/")).select_one("#link")["href"])
    app = TOTP(b32decode(parse_qs(link.query)["secret"][0]), 6, SHA1(), STEP)
    return lambda steps=0: app.generate(time.time() + steps * STEP).decode()


@pytest.mark.slow
def test_from_scanning_the_code_to_losing_the_phone(served):
    boss = signed_in(served, "boss")
    person = {"name": "Ada", "username": "ada", "roles": "auditor", "new_password": PASSWORD}
    submit(boss, "/admin/tables/staff/add/", **person)
    ada = signed_in(served, "ada")
    code = scanned(ada)
    assert signed_in(served, "ada"), "it is not on until a code has been typed"
    assert submit(ada, "/two-step/", code=code()).status_code == 302
    assert not soup(ada.get("/two-step/")).select("#key, #link")

    assert not signed_in(served, "ada", "a wrong password", code=code(1))
    assert not signed_in(served, "ada")
    used = code(1)
    assert signed_in(served, "ada", code=used)
    for wrong in (used, code(-10), code(10), "abcdef", ""):
        assert not signed_in(served, "ada", code=wrong)
    assert (
        submit(served.client(), "/admin/login/", username="ada", password=PASSWORD).status_code
        == 429
    )

    page = soup(boss.get("/admin/tables/staff/")).find("a", string="Ada")["href"]
    assert submit(boss, page, end_two_step="on").status_code == 302
    ada = signed_in(served, "ada")
    assert scanned(ada)() != code()
    record = ada.get("/admin/audit/houseevent/?kind=two-step").text
    assert all(f"Two-step sign-in is {each}." in record for each in ("on", "off"))
    assert pitbook(served.home, "verify").returncode == 0


@pytest.mark.parametrize(
    "left",
    [
        {"throttling_failure_count": 20, "throttling_failure_timestamp": timezone.now()},
        {"drift": 40},
        {"last_t": 10**9},
    ],
    ids=["twenty wrong codes", "a clock that drifted", "a clock that ran ahead"],
)
def test_nothing_but_the_lockout_refuses_a_right_code(house, client, left):
    device = TOTPDevice.objects.create(user=house.staff["auditor"], **left)
    code = TOTP(device.bin_key, 6, SHA1(), STEP).generate(time.time()).decode()
    typed = {"username": "auditor", "password": HOUSE_PASSWORD, "code": code}
    assert [submit(each, "/admin/login/", **typed).status_code for each in (client, Client())] == [
        302,
        200,  # it is used up
    ]
