"""The house's clock: whose zones it goes by, and the hour that repeats."""

import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime, time, timedelta
from importlib.resources import files

from audit.core.documents.document import Instant, shown
from tests.served import ROOT

FIRST = datetime(2026, 10, 25, 0, 5, tzinfo=UTC)  # 02:05 in Stockholm, and so is an hour later
SECOND, MINUTE = FIRST + timedelta(hours=1), timedelta(minutes=1)


def test_a_machines_own_zones_are_not_used(tmp_path):
    (tmp_path / "Europe").mkdir()
    shutil.copy(files("tzdata") / "zoneinfo/Asia/Tokyo", tmp_path / "Europe/Stockholm")
    script = """
import datetime, django; django.setup()
from tables.models import House
print(House(time_zone="Europe/Stockholm").zone.utcoffset(datetime.datetime(2026, 1, 1)))"""
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    message = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert message == b"1:00:00\n"


def test_a_time_of_day_is_the_last_moment_that_the_clocks_showed_it(house):
    def last(now):
        return house.row.last_showed(time(2, 5), now)

    assert [last(SECOND + 5 * MINUTE), last(SECOND - MINUTE)] == [SECOND, FIRST]
    assert last(FIRST - MINUTE) == FIRST - timedelta(days=1)


def test_two_instants_never_print_alike(house):
    assert [shown(Instant(each)) for each in (FIRST, SECOND, SECOND + 60 * MINUTE)] == [
        "02:05:00.000+02:00",
        "02:05:00.000+01:00",
        "03:05:00.000",
    ]
    assert shown(FIRST) == "2026-10-25 02:05:00+02:00"
