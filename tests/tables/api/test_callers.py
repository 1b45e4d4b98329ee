import pytest

from tables.api import throttle
from tables.floor.house import saving
from tables.models import Device, Event, Role
from tests.pit import Caller


@pytest.mark.parametrize("token", ["", "nonsense", "pbd_nonsense", "pbs_nonsense"])
def test_an_unknown_token_is_turned_away(house, table, token):
    answer = Caller(house.http, token).get("tables/BJ1/")
    assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_device_works_at_its_own_table_only(house, table):
    other = house.ready_table("BJ2")
    assert other.get("tables/BJ1/").status_code == 403
    assert table.refuse("shoes", by=other, status=403) == "wrong-table"


def test_a_revoked_device_stops_at_once(table):
    device = Device.objects.get()
    device.revoked = True
    saving.save_device(device, None)
    assert table.refuse("shoes", status=401) == "bad-token"


def test_no_token_is_stored(superuser, table):
    stored = superuser.execute("SELECT string_agg(d::text, '') FROM tables_device d").fetchone()[0]
    assert table.token[4:] not in stored


@pytest.mark.parametrize("role", Role.values)
def test_staff_read_a_table_but_never_deal_with_their_own_token(house, table, role):
    assert house.callers[role].get("tables/BJ1/").status_code == 200
    assert table.refuse("shoes", by=house.callers[role], status=403) == "forbidden"


def test_only_a_supervisor_closes_a_shift(house, table):
    for caller in [table, *(house.callers[role] for role in Role.values if role != "supervisor")]:
        assert table.send("shift/close", by=caller).status_code == 403
    assert table.send("shift/close", by=table.supervisor).status_code == 201


def test_someone_who_is_switched_off_loses_their_token_and_their_table(house, table):
    dealer = house.staff["dealer"]
    dealer.is_active = False
    saving.save_staff(dealer, None)
    assert house.callers["dealer"].get("tables/BJ1/").status_code == 401
    assert table.state()["dealer"] is None


def test_only_a_dealer_signs_in_to_deal(house, table):
    assert table.refuse("dealer/sign-in", house.credentials("cashier"), status=403) == "forbidden"


def test_wrong_pins_lock_out_one_number_and_not_the_table(house, table):
    house.hire("relief", "dealer")
    guess = house.credentials("relief") | {"pin": "0000"}
    assert [table.send("dealer/sign-in", guess).status_code for _ in range(6)] == [403] * 5 + [429]
    assert table.send("dealer/sign-in", house.credentials("relief")).status_code == 429
    table.accept("dealer/sign-in", house.credentials("dealer"))
    assert Event.objects.filter(kind="sign-in-failed").count() == 5


def test_a_caller_that_floods_is_told_to_wait(monkeypatch, table):
    monkeypatch.setattr(throttle, "REQUESTS", throttle.Allowance(burst=2, per_second=0.01))
    answers = [table.get("tables/BJ1/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert int(answers[-1].headers["Retry-After"]) > 0
    assert table.supervisor.get("tables/BJ1/").status_code == 200
