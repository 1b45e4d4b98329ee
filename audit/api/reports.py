"""Shift reports."""

from typing import Any, TypedDict, TypeVar, cast

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from audit.exports import download
from audit.reports import catalogue, reconciling, shift
from audit.reports.period import NAMED, Period
from tables.api.base import ApiView
from tables.api.callers import SYSTEM, Caller
from tables.api.problems import Problem
from tables.api.schema import Shaped, problems
from tables.blackjack.refusals import Malformed, quoted
from tables.floor.shifts.working import ShiftOpened
from tables.floor.tray.ledger import Ledger
from tables.models import Event, Role, Staff

_FORMATS = ["json", *download.FORMATS]
FILES: dict[Any, Any] = {
    (200, t.partition(";")[0]): OpenApiTypes.BINARY for t in download.FORMATS.values()
}
PERIOD = [
    OpenApiParameter("first", OpenApiTypes.DATE, description="Default: this gaming day."),
    OpenApiParameter("last", OpenApiTypes.DATE),
    OpenApiParameter("shift", enum=list(NAMED)),
    OpenApiParameter("venue", int, description="Its id."),
    OpenApiParameter("table"),
]
PERIOD_AND_FORMAT = (*(each.name for each in PERIOD), "format")
REPORT_FORMATS = [*download.FORMATS, "json"]
REPORT = FILES | {(200, "application/json"): OpenApiTypes.OBJECT}
Form = TypeVar("Form", bound=catalogue.PeriodForm)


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
            self.caller.must_reach(opened.stream)
        report = reconciling.latest(id)
        if report is None:
            return _pending(id)
        if format == "json":
            return Response(shift.named(report))
        return download.download(lambda: shift.document(report, format), format, self.caller.staff)


class PeriodReportView(ApiView):
    roles = ReportView.roles
    takes = PERIOD_AND_FORMAT

    @extend_schema(
        operation_id="get_period_report",
        summary="Download a report for a period",
        parameters=[
            OpenApiParameter("name", str, OpenApiParameter.PATH, enum=list(catalogue.TITLES)),
            *PERIOD,
            OpenApiParameter("format", enum=REPORT_FORMATS),
        ],
        responses=REPORT | problems(400),
    )
    def get(self, request: Request, name: str) -> HttpResponse:
        if name not in catalogue.TITLES:
            raise Problem(404, "not-found", f"The reports are: {', '.join(catalogue.TITLES)}.")
        period, format = period_and_format(request, catalogue.REPORTS[name].days)
        return download.download(
            lambda: catalogue.document(name, period, format), format, self.caller.staff
        )


def period_and_format(request: Request, days: int = 1) -> tuple[Period, str]:
    format = format_of(request, REPORT_FORMATS)
    return checked(catalogue.PeriodForm, request, days=days).period, format


def checked(kind: type[Form], request: Request, days: int = 1) -> Form:
    reader = Staff.objects.filter(pk=cast(Caller, request.user).staff or 0).first()
    form = kind.for_reader(reader, request.query_params, days)
    if not form.is_valid():
        said = (f"{name}: {each}" for name, errors in form.errors.items() for each in errors)
        raise Malformed(" ".join(said).replace(f"{NON_FIELD_ERRORS}: ", ""))
    return form


def format_of(request: Request, known: list[str]) -> str:
    format = request.query_params.get("format", known[0]).lower()
    if format not in known:
        raise Malformed(f"The format {quoted(format)} is not one of {', '.join(known)}.")
    return format


def _pending(id: int) -> Response:
    ledger = Ledger.of(id)
    if ledger.opened is None or ledger.training:
        raise Problem(404, "not-found", "There is no such shift, or it is a training table's.")
    detail = "The shift is being reconciled." if ledger.closed else "The shift is still open."
    return Response({"shift": id, "detail": detail}, 202, headers={"Retry-After": "1"})
