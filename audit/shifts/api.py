"""The route for a shift's report."""

from typing import Any, TypedDict

from django.db.models import Q
from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core.api import ReportApiView
from audit.core.documents import download
from audit.shifts import documents, reconciling
from audit.shifts.outdated import update_results
from audit.shifts.views.report import ShiftReportView
from tables.api.problems import Problem
from tables.api.schema import Shaped
from tables.floor.shifts.working import ShiftOpened
from tables.floor.tray.ledger import Ledger
from tables.models import Event


class TallyAnswer(TypedDict):
    rounds: int
    hands: int
    wagered: str
    hand_win: str


class KindAnswer(TallyAnswer):
    kind: str


class SideBetTotalAnswer(TypedDict):
    spot: str
    wagered: str
    hand_win: str
    theoretical_win: str


class DealerAnswer(TallyAnswer):
    dealer: int
    name: str
    worth: str | None


class MismatchAnswer(TypedDict):
    round: str | None
    cause: str


class ReportAnswer(TypedDict):
    shift: int
    version: int
    table: str
    gaming_day: str
    opened: str
    closed: str
    currency: str
    status: str
    digest: str
    game: str
    not_applicable: list[str]
    rounds: int
    hands: int
    wagered: str | None
    hand_win: str | None
    theoretical_win: str | None
    opener: str | None
    opener_variance: str | None
    fills: str
    credits: str
    buy_ins: str
    gross_buy_ins: str | None
    cashed: str
    gross_drop: str | None
    terminal: str | None
    terminal_variance: str | None
    adjustments: str
    expected_closer: str | None
    closer: str | None
    drop: str | None
    win: str | None
    estimated_win: str | None
    hold: str | None
    net_variance: str | None
    tray_variance: str | None
    drop_variance: str | None
    refusals: int
    unreviewed: int
    by_kind: list[KindAnswer]
    by_side_bet: list[SideBetTotalAnswer] | None
    by_dealer: list[DealerAnswer]
    mismatches: list[MismatchAnswer]


class PendingAnswer(TypedDict):
    shift: int
    detail: str


class ShiftReportApiView(ReportApiView):
    """A shift's report"""

    reports, operation = [ShiftReportView], "get_report"
    formats = ("json", *download.FORMATS)
    answers = {(200, "application/json"): Shaped(ReportAnswer), 202: Shaped(PendingAnswer)}

    def get(self, request: Request, name: str = "", **path: Any) -> HttpResponseBase:
        """Answer with the shift's latest report."""
        self.format()
        if opened := Event.objects.filter(shift=path["id"], kind=ShiftOpened.kind).first():
            self.caller.require_table(opened.stream)
        update_results(Q(pk=path["id"]))
        report = reconciling.latest(path["id"])
        return super().get(request, id=report.pk) if report else _pending(path["id"])

    def as_json(self, report: ShiftReportView) -> HttpResponseBase:
        return Response(documents.named(report.report))


def _pending(id: int) -> Response:
    ledger = Ledger.of(id)
    if ledger.opened is None or ledger.training:
        raise Problem(404, "not-found", "There is no such shift, or it is a training table's.")
    detail = "The shift is being reconciled." if ledger.closed else "The shift is still open."
    return Response({"shift": id, "detail": detail}, 202, headers={"Retry-After": "1"})
