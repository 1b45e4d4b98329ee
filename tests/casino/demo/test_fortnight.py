from datetime import timedelta
from itertools import pairwise
from statistics import median

import pytest
from django.utils import timezone

from audit.models import Result, Round
from audit.shifts.tasks import sweep
from casino.demo import fortnight
from casino.demo.history import PastTable
from tables.floor.house import saving
from tables.models import House, Staff
from tests.audit.books import example


@pytest.mark.slow
def test_each_night_is_dealt_once_at_a_real_pace_even_after_a_crash(house, monkeypatch):
    saving.save_staff(Staff(username="relief", name="Relief", roles=["dealer"]), None)
    house.add_table("EVE1")
    later = timezone.now() + timedelta(days=3)
    monkeypatch.setattr(timezone, "now", lambda: later)
    monkeypatch.setattr(fortnight, "DAYS", 2)
    monkeypatch.setattr(fortnight, "WEEKEND", ())
    monkeypatch.setitem(
        fortnight.TABLES, "EVE1", fortnight.TABLES["EVE1"]._replace(length=1, busy=9)
    )
    with monkeypatch.context() as crash:
        crash.setattr(PastTable, "drop", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            fortnight.catch_up()
    fortnight.catch_up()
    fortnight.catch_up()
    sweep()

    today = House.current().gaming_day(timezone.now())
    wanted = "gaming_day", "is_final", "net_variance", "mismatches"
    assert list(Result.objects.order_by("shift").values_list(*wanted)) == [
        (today - timedelta(days=2), True, 0, 0),
        (today - timedelta(days=1), False, 0, 0),
    ]
    began = sorted(Round.objects.values_list("began", flat=True))
    assert 30 < median((b - a).total_seconds() for a, b in pairwise(began)) < 100


def test_the_auditor_is_left_only_the_last_week_to_sign(house, monkeypatch):
    example(house)
    sweep()
    now = timezone.now()
    for days, is_signed in (6, False), (9, True):
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days=days))
        fortnight.catch_up()
        sweep()
        assert Result.objects.get().is_final == is_signed
