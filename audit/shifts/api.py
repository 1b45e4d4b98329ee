"""The route for a shift's report."""

from typing import TypedDict

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core.api import FILES, format_of
from audit.core.documents import download
from audit.reports import shift
from audit.shifts import reconciling
from tables.api.base import ApiView
from tables.api.callers import SYSTEM
from tables.api.problems import Problem
from tables.api.schema import Shaped, problems
from tables.floor.shifts.working import ShiftOpened
from tables.floor.tray.ledger import Ledger
from tables.models import Event, Role

_FORMATS = ["json", *download.FORMATS]


class TallyAnswer(TypedDict):
    rounds: int
    hands: int
    wagered: str
    hand_win: str


class KindAnswer(TallyAnswer):
    kind: str


class DealerAnswer(TallyAnswer):
    dealer: int
    name: str
    worth: str | None


class MismatchAnswer(TypedDict):
    round: str | None
    cause: str


class ReportAnswer(TallyAnswer):
    shift: int
    version: int
    table: str
    gaming_day: str
    opened: str
    closed: str
    currency: str
    status: str
    digest: str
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
    hold: str | None
    net_variance: str | None
    tray_variance: str | None
    drop_variance: str | None
    refusals: int
    unreviewed: int
    by_kind: list[KindAnswer]
    by_dealer: list[DealerAnswer]
    mismatches: list[MismatchAnswer]


class PendingAnswer(TypedDict):
    shift: int
    detail: str


class ReportView(ApiView):
    roles = frozenset({Role.MANAGER, Role.AUDITOR, SYSTEM})
    takes = ("format",)

    @extend_schema(
        operation_id="get_report",
        summary="A shift's report",
        parameters=[OpenApiParameter("format", enum=_FORMATS)],
        responses={200: Shaped(ReportAnswer), 202: Shaped(PendingAnswer)} | FILES | problems(400),
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        format = format_of(request, _FORMATS)
        if opened := Event.objects.filter(shift=id, kind=ShiftOpened.kind).first():
            self.caller.require_table(opened.stream)
        report = reconciling.latest(id)
        if report is None:
            return _pending(id)
        if format == "json":
            return Response(shift.named(report))
        return download.download(lambda: shift.document(report, format), format, self.caller.staff)


def _pending(id: int) -> Response:
    ledger = Ledger.of(id)
    if ledger.opened is None or ledger.training:
        raise Problem(404, "not-found", "There is no such shift, or it is a training table's.")
    detail = "The shift is being reconciled." if ledger.closed else "The shift is still open."
    return Response({"shift": id, "detail": detail}, 202, headers={"Retry-After": "1"})
