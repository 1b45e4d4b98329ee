"""The metrics show trouble while the worker, which would mend it, stands still."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from audit.core import indexing
from audit.models import Job
from audit.shifts.tasks import reconcile, sweep
from casino.database import probe


@pytest.fixture
def metric(house):
    def read(name):
        headers = {"Authorization": f"Bearer {house.callers['manager'].token}"}
        text = house.http.get("/metrics", headers=headers).text
        return float(re.search(rf"(?m)^pitbook_{name} (\S+)", text)[1])

    return read


def test_a_closed_shift_is_unreconciled_until_it_has_its_report(house, table, metric):
    other, school = house.ready_table("BJ2"), house.ready_table("BJ3", training=True)
    school.close_shift()
    assert metric("unreconciled_shifts") == 0
    table.close_shift()
    assert metric("unreconciled_shifts") == 1
    indexing.catch_up()
    second = other.close_shift()
    assert metric("unreconciled_shifts") == 2
    reconcile(second)  # before the search tables know that it is closed
    assert metric("unreconciled_shifts") == 1
    sweep()
    assert metric("unreconciled_shifts") == 0


def test_a_job_that_has_stopped_running_is_failing(metric):
    assert (metric("failing_jobs"), metric("seal_age_seconds")) == (3, float("inf"))
    for name in ("seal", "verify", "backup"):
        Job.objects.create(name=name, ran=timezone.now(), succeeded=timezone.now())
    assert metric("failing_jobs") == 0
    for hours, failing in ((1, 1), (48, 3)):
        Job.objects.update(ran=timezone.now() - timedelta(hours=hours))
        assert metric("failing_jobs") == failing


def test_a_request_that_fails_is_counted(house, metric, monkeypatch):
    before = metric("failed_requests_total")
    monkeypatch.setattr(probe, "can_write", lambda: False)
    assert house.http.get("/healthz").status_code == 503
    assert metric("failed_requests_total") == before + 1
