"""The rest of the house's own stream: changes to its set-up, sign-ins, mail and seals."""

from base64 import b32decode

from django.test import override_settings
from django_otp.oath import totp

from tests.forms import filled_in, soup, submit
from tests.releases.freeze.house import client
from tests.releases.freeze.setting_up import add_device, add_token, load_codes, row_page
from tests.releases.freeze.table import CODES

POLICY = "/admin/tables/policy/1/change/"


def changes(house):
    house.submit("manager", POLICY, dispute_limit="200", variance_threshold="50")
    house.submit("manager", "/admin/tables/chip/add/", value="20", colour="#2255aa")
    house.submit("manager", row_page(house, "chip", "1,000.00"), in_use=None)
    load_codes(house, CODES | {"cut": "900"})

    add_device(house, "BJ1", "tablet", "Lost tablet")
    page = row_page(house, "device", "Lost tablet")
    again = filled_in(house.page("admin", page), "#pair")
    assert soup(house.browser("admin").post(page.replace("change", "pair"), data=again)).select(
        "#code"
    )
    house.submit("admin", page, revoked="on")
    house.devices[-1]["revoked"] = True
    token = add_token(house, house.staff["manager"]["id"], "Lost laptop")
    house.submit("admin", row_page(house, "stafftoken", "Lost laptop"), revoked="on")
    house.staff["manager"]["revoked_token"] = token

    # This person is at no table now. A table's state would show the old name for up to a minute.
    new = {"number": "208", "pin": "8642", "password": "another horse battery"}
    new["roles"] = ["supervisor"]
    house.submit(
        "admin",
        row_page(house, "staff", "Dealing supervisor"),
        name="Second supervisor",
        language="sv",
        roles=new["roles"],
        number=new["number"],
        new_pin=new["pin"],
        new_password=new["password"],
    )
    house.staff["dealing-supervisor"] |= new


def failed_sign_ins(house):
    for username in ("cashier", "nobody"):
        answer = submit(client(), "/admin/login/", username=username, password="a wrong guess")
        assert answer.status_code == 200
    table = house.tables["BJ2"]
    for number in (house.staff["dealer"]["number"], "999"):
        assert table.send("dealer/sign-in", {"number": number, "pin": "0000"}).status_code == 403
    assert house.http.post("/api/v1/pairing/", json={"code": "AAAA-AAAA"}).is_client_error


def two_steps(house):
    house.staff["night-auditor"]["two_step_key"] = _switch_on(house, "night-auditor")
    _switch_on(house, "cashier")
    house.submit("admin", row_page(house, "staff", "Cashier"), end_two_step="on")


def _switch_on(house, username):
    key = soup(house.page(username, "/two-step/")).select_one("#key").text
    house.submit(username, "/two-step/", code=f"{totp(b32decode(key)):06}")
    return key


def mail(house):
    """The report is mailed into memory. The address then goes, so a restored house sends none."""
    house.submit("manager", POLICY, mail_to="manager@example.invalid", mail_at="06:00")
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend"):
        house.run_jobs("audit.daily")
    house.submit("manager", POLICY, mail_to="")


def new_key(house):
    house.run_jobs("audit.seal")
    house.command("seals", "rotate")


def new_epoch(house):
    house.run_jobs("audit.seal")
    house.command("seals", "new-epoch", "--reason=A rehearsal of a restore", "--yes")


def lost_entries(house, table):
    """A tablet was told of an event that the server does not have, and the pit checks."""
    seen = {"Pitbook-Seen": '"9999-0123456789ab-en"'}
    path = f"tables/{table.code}/losses/"
    assert table.request("POST", path, seen, json={"keys": ["gone"]}).json()["lost"] == ["gone"]
    form = soup(house.page("supervisor", "/pit/")).select_one("#break form")
    house.post("supervisor", form["action"], {"csrfmiddlewaretoken": form.input["value"]})
