from datetime import timedelta

from django.utils import timezone

from audit.integrity.tasks import seal
from audit.integrity.verifying import whole
from audit.shifts import reconciling
from audit.shifts.tasks import sweep
from tables.api import throttle
from tables.floor.house import saving
from tables.models import Device, Event
from tests.pit import nets


def test_a_broken_device_cannot_flood_the_trail_and_can_still_deal(monkeypatch, house, table):
    monkeypatch.setattr(throttle, "REFUSALS", throttle.Allowance(burst=3, per_second=0.001))
    other = house.ready_table("BJ2")
    answers = [table.send("cards", {"card": "8"}, key=f"k{n}").status_code for n in range(6)]
    assert answers == [409] * 3 + [429] * 3
    assert Event.objects.filter(kind="refusal").count() == 3
    assert table.send("cards", {"card": "8"}, key="k0").status_code == 409
    assert nets(table.deal("A 6 K ??")) == {1: "150.00"}
    assert other.refuse("cards", {"card": "8"}) == "no-round"


def test_guessing_one_staff_number_after_another_is_slowed(monkeypatch, table):
    monkeypatch.setattr(throttle, "PINS", throttle.Allowance(burst=2, per_second=0.001))
    tries = [table.send("dealer/sign-in", {"number": str(n), "pin": "1"}) for n in range(4)]
    assert [each.status_code for each in tries] == [403, 403, 429, 429]


def test_a_device_revoked_in_the_middle_of_a_round_enters_no_other_card(table):
    seq, device = table.deal("8 6")["seq"], Device.objects.get()
    device.revoked = True
    saving.save_device(device, None)
    assert table.refuse("cards", {"card": "8"}, status=401) == "bad-token"
    assert table.refuse("actions", {"action": "split"}, status=401) == "bad-token"
    assert Event.objects.filter(stream="BJ1").count() == seq


def test_an_oversized_upload_is_turned_away_unread(office):
    answer = office("cashier").generic("POST", "/imports/drops/", CONTENT_LENGTH=str(10**9))
    assert answer.status_code == 413


def test_a_clock_that_steps_back_disorders_nothing(monkeypatch, table):
    table.deal("T 9 8")
    earlier = timezone.now() - timedelta(hours=2)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    assert nets(table.play("?? stand T")) == {1: "-100.00"}
    table.deal("A 6 K ??")
    shift = table.close_shift()
    sweep()
    seal()
    report = reconciling.latest(shift)
    assert [round["hand_win"] for round in report.rounds] == ["100.00", "-150.00"]
    assert whole.verify(replay=True).faults == []
