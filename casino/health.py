"""Whether this server can take a card now, and its figures for Prometheus."""

import os
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.defaults import server_error
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily, Metric
from rest_framework.request import Request

from audit.models import Job
from audit.reports import reconciling
from casino.database import probe
from tables.api.base import ApiView
from tables.api.problems import DATABASE_AWAY, Problem
from tables.models import Role


def healthz(request: HttpRequest) -> HttpResponse:
    if not probe.can_write():
        said = "A card cannot be written: the database is away, read-only, stalled or full."
        return Problem(503, "database-away", said, 1).response()
    return JsonResponse({"status": "ok"})


def failed_page(request: HttpRequest) -> HttpResponse:
    if not isinstance(sys.exception(), DATABASE_AWAY):
        return server_error(request)
    said = _("The database is away. Try again in a moment.")
    return HttpResponse(said, "text/plain; charset=utf-8", 503, headers={"Retry-After": 1})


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
        sealed = Job.objects.filter(name="seal").values_list("succeeded", flat=True).first()
        age = (timezone.now() - sealed).total_seconds() if sealed else float("inf")
        due, failing = reconciling.due().count(), Job.objects.exclude(error="").count()
        return [
            GaugeMetricFamily("pitbook_seal_age_seconds", "Since all was last sealed.", age),
            GaugeMetricFamily("pitbook_unreconciled_shifts", "Closed, with a report due.", due),
            GaugeMetricFamily("pitbook_failing_jobs", "Jobs whose last run failed.", failing),
        ]
