"""What a request, a flood of them or the years can make the house store."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from audit.core import tasks
from tables.api import throttle
from tables.floor.access import sign_ins
from tables.models import Event, Note
from tables.records.envelope import decode

TIME = "2027-01-01T00:00:00Z"
GAP = {"began": TIME, "ended": TIME, "taps": [{"play": "8" * 250, "time": TIME}] * 3400}


def test_a_refused_gap_is_stored_without_its_taps(table):
    assert table.refuse("gaps", GAP) == "approval-needed"
    assert len(Event.objects.get(kind="refusal").body) < 1000


def test_long_bodies_have_an_allowance_of_their_own(monkeypatch, table):
    monkeypatch.setattr(throttle, "LONG_BODIES", throttle.Allowance(1_500_000, 1))
    asked = GAP | {"approval": {"ask": True}}
    assert [table.send("gaps", asked).status_code for _ in range(2)] == [201, 429]
    table.deal("A 6 K ??")


def test_a_list_is_measured_before_its_items_are_read(table):
    for count, message in ((10_001, "no more than 10000"), (10_000, "taps.9.play")):
        answer = table.send("gaps", GAP | {"taps": [{}] * count})
        assert message in answer.json()["detail"]
        assert len(answer.content) < 3000


def test_half_a_character_is_refused_wherever_it_stands(table):
    for body in (
        r'{"type": "fill", "chips": {"\ud800": 1}}',
        r'{"\udc00": 1}',
        r'{"type": "\ud83d"}',
    ):
        json = {"Content-Type": "application/json"}
        answer = table.supervisor.request("POST", "tables/BJ1/slips/", json, content=body)
        assert "half a character" in answer.json()["detail"]


def test_a_request_that_is_not_recorded_leaves_no_reason(monkeypatch, table):
    monkeypatch.setattr(throttle, "REFUSALS", throttle.Allowance(burst=1, per_second=0.001))
    answers = [table.send("undo", {"reason": "why"}).status_code for _ in range(3)]
    assert answers == [409, 429, 429]
    assert Note.objects.count() == 1


def test_a_flood_of_failed_sign_ins_is_counted_and_hides_nobody_elses(house):
    now = timezone.now()
    for _ in range(130):
        sign_ins.record_failure(None, None, now)
    Client().post("/admin/login/", {"username": "manager", "password": "wrong"})
    sign_ins.record_failure(None, None, now + timedelta(hours=2))
    events = Event.objects.filter(kind="sign-in-failed").order_by("seq")
    failures = [sign_ins.SignInFailed.of(decode(bytes(each.body))) for each in events]
    assert [each.in_a_row for each in failures] == [None] * 15 + [16, 32, 64, 128, None, None]
    assert failures[-2].staff == house.staff["manager"].pk


def test_sessions_are_cleared_once_they_have_expired(office):
    office("manager")
    Session.objects.update(expire_date=timezone.now())
    office("auditor")
    tasks.daily()
    assert Session.objects.count() == 1
