"""Shift reports."""

from typing import Any, TypedDict

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from audit.exports import download
from audit.reports import reconciling, shift
from tables.api.base import ApiView
from tables.api.problems import Problem
from tables.api.schema import Shaped, problems
from tables.blackjack.refusals import Malformed, quoted
from tables.models import Role

_FORMATS = ["json", *download.FORMATS]
FILES: dict[Any, Any] = {
    (200, t.partition(";")[0]): OpenApiTypes.BINARY for t in download.FORMATS.values()
}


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
    refusals: int
    by_kind: list[KindAnswer]
    by_dealer: list[DealerAnswer]
    mismatches: list[MismatchAnswer]


class PendingAnswer(TypedDict):
    shift: int
    detail: str


class ReportView(ApiView):
    roles = frozenset({Role.MANAGER, Role.AUDITOR})

    @extend_schema(
        operation_id="get_report",
        summary="A shift's report",
        parameters=[
            OpenApiParameter("format", enum=_FORMATS),
        ],
        responses={
            200: Shaped(ReportAnswer),
            202: Shaped(PendingAnswer),
        }
        | FILES
        | problems(400),
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        format = request.query_params.get("format", "json").lower()
        if format not in _FORMATS:
            raise Malformed(f"The format {quoted(format)} is not one of {', '.join(_FORMATS)}.")
        report = reconciling.latest(id)
        if report is None:
            return _pending(id)
        if format == "json":
            return Response(shift.named(report))
        return download.download(shift.document(report), format, self.caller.staff)


def _pending(id: int) -> Response:
    opened, closed = reconciling.edges(id)
    if opened is None:
        raise Problem(404, "not-found", "There is no such shift.")
    detail = "The shift is being reconciled." if closed else "The shift is still open."
    return Response({"shift": id, "detail": detail}, 202, headers={"Retry-After": "1"})
