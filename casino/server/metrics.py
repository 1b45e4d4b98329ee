"""The figures for Prometheus. The web server works them out, so they show a stopped worker."""

import os
from datetime import timedelta
from math import inf

from django.http import HttpResponse
from django.utils import timezone
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily, Metric
from rest_framework.request import Request

from audit.models import Job
from audit.shifts import reconciling
from tables.api.base import ApiView
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.tray.ledger import ledger_kinds
from tables.models import Event, Role
from tables.trail import prepared

# A job that has not run for this long counts as failing.
_OVERDUE = {"seal": timedelta(minutes=1)} | dict.fromkeys(("verify", "backup"), timedelta(hours=36))
# The shifts with events that neither the search tables nor a report have taken in yet.
_NOT_YET_INDEXED = """
    SELECT DISTINCT news.shift FROM tables_table
    LEFT JOIN audit_cursor ON audit_cursor.stream = code,
    LATERAL (
        SELECT shift, seq, kind FROM tables_event
        WHERE stream = code AND seq > coalesce(audit_cursor.seq, 0) OFFSET 0
    ) AS news
    WHERE kind = ANY(%s::text[])
        AND NOT EXISTS (SELECT FROM audit_result WHERE shift = news.shift AND covered >= news.seq)
"""


class MetricsView(ApiView):
    roles = frozenset(Role)
    schema = None

    def get(self, request: Request) -> HttpResponse:
        counted = REGISTRY
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            multiprocess.MultiProcessCollector(counted := CollectorRegistry())  # type: ignore[no-untyped-call]
        text = generate_latest(counted) + generate_latest(_HouseGauges())
        return HttpResponse(text, "text/plain; version=0.0.4; charset=utf-8")


class _HouseGauges:
    def collect(self) -> list[Metric]:
        now, jobs = timezone.now(), Job.objects.in_bulk()
        sealed = jobs["seal"].succeeded if "seal" in jobs else None
        age = (now - sealed).total_seconds() if sealed else inf
        failing = {name for name, job in jobs.items() if job.error}
        failing |= {n for n, late in _OVERDUE.items() if n not in jobs or now - jobs[n].ran > late}
        due = len(_unreconciled_shifts())
        return [
            GaugeMetricFamily("pitbook_seal_age_seconds", "Since all was last sealed.", age),
            GaugeMetricFamily("pitbook_unreconciled_shifts", "Closed, with a report due.", due),
            GaugeMetricFamily("pitbook_failing_jobs", "Failed, or overdue.", len(failing)),
        ]


def _unreconciled_shifts() -> set[int]:
    # The trail is read first, so that a shift which is indexed meanwhile is not missed.
    not_indexed = [shift for (shift,) in prepared.run(_NOT_YET_INDEXED, [list(ledger_kinds())])]
    closed = Event.objects.filter(kind=ShiftClosed.kind, shift__in=not_indexed).values("shift")
    openings = Event.objects.filter(kind=ShiftOpened.kind, shift__in=closed)
    records = list(openings.records())
    real = {each.shift for each in records if each.shift and not ShiftOpened.of(each).training}
    return real | set(reconciling.shifts_due().values_list("id", flat=True))
