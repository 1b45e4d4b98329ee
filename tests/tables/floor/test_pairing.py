from datetime import timedelta

from django.utils import timezone

from tables.floor.access import pairing, presence
from tables.models import Device, Event
from tests.forms import errors, soup, submit
from tests.pit import Caller


def offer(ago=timedelta(0)):
    return pairing.offer(Device(table_id="BJ1", name="New"), None, timezone.now() - ago)


def redeem(house, code):
    return house.http.post("/api/v1/pairing/", json={"code": code})


def test_a_code_gives_a_token_once(house, table):
    code = offer()
    paired = redeem(house, code.lower().replace("-", " ")).json()
    assert Caller(house.http, paired["token"]).get(f"tables/{paired['table']}/").status_code == 200
    assert redeem(house, code).json()["code"] == "wrong-code"


def test_a_code_expires(house, table):
    assert redeem(house, offer(pairing.LIFETIME)).status_code == 403


def test_wrong_codes_lock_their_sender_out_and_the_table_deals_on(house, table):
    code = offer()
    assert [redeem(house, "AAAA-AAAA").status_code for _ in range(6)] == [403] * 5 + [429]
    assert redeem(house, code).status_code == 429
    table.accept("shoes")


def test_reloading_the_page_with_a_new_devices_code_makes_no_twin(office, table):
    admin, new = office("admin"), {"table": "BJ1", "name": "Left"}
    assert soup(submit(admin, "/admin/tables/device/add/", **new)).select(
        "img[src^='data:image/svg']"
    )
    assert "in use" in errors(submit(admin, "/admin/tables/device/add/", **new))


def test_a_devices_page_issues_a_new_code_which_takes_over_once_it_is_used(house, office, table):
    admin, page = office("admin"), f"/admin/tables/device/{Device.objects.get().pk}/change/"
    url = soup(admin.get(page)).select_one("#pair")["action"]
    first, second = (soup(admin.post(url)).select_one("#code").text for _ in range(2))
    table.accept("shoes")
    assert redeem(house, first).status_code == 403
    token = redeem(house, second).json()["token"]
    assert table.get("tables/BJ1/").status_code == 401
    assert Caller(house.http, token).get("tables/BJ1/").status_code == 200
    assert (Device.objects.count(), Event.objects.filter(kind="pairing-offered").count()) == (1, 2)

    submit(admin, page, revoked="on")
    assert not soup(admin.get(page)).select("#pair")
    assert "has been revoked" in admin.post(url, follow=True).text


def test_each_spare_has_a_name_of_its_own_and_an_unused_one_is_offered_again(house, office, table):
    house.add_table("BJ2")
    supervisor = office("supervisor")
    for code in ("BJ1", "BJ1", "BJ2"):
        supervisor.post(f"/pit/{code}/spare/")
        page = supervisor.post(f"/pit/{code}/spare/")
        assert redeem(house, soup(page).select_one("#code").text).status_code == 201
    spares = Device.objects.exclude(name="Test device").values_list("table", "name")
    assert [*spares] == [
        ("BJ1", "Spare tablet 1"),
        ("BJ1", "Spare tablet 2"),
        ("BJ2", "Spare tablet 3"),
    ]
    assert "Spare tablet 3" in page.text


def test_the_pit_names_a_device_that_has_fallen_silent(office, table):
    Device.objects.update(last_seen=timezone.now() - timedelta(minutes=1))
    assert "Test device has been silent" in office("supervisor").get("/pit/").text
    presence.Presence().note(Device.objects.get().pk)
    assert "silent" not in office("supervisor").get("/pit/").text


def test_a_supervisor_moves_limits_within_the_managers_range(office, table):
    page = "/admin/tables/table/BJ1/change/"
    for low in ("25", "10"):
        assert submit(office("supervisor"), page, min_bet=low).status_code == 302
    assert "allows 5.00 to 5,000.00" in errors(submit(office("supervisor"), page, min_bet="1"))
    assert table.state()["limits"]["min_bet"] == "10.00"
