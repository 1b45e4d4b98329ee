"""The routes for a month."""

from typing import TypedDict

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from audit.core.api import REPORT, format_of
from audit.core.documents import download
from audit.core.house_acts import HouseActView, posts
from audit.months import closing, views
from audit.months.calendar import Month
from tables.api import requests
from tables.api.base import ApiView
from tables.api.callers import SYSTEM
from tables.api.problems import Problem, other_venue
from tables.api.schema import problems
from tables.errors import Malformed
from tables.floor.kinds import Sender
from tables.models import Role, Staff
from tables.records.envelope import Data, Record

_FORMATS = ["json", *download.FORMATS, views.JOURNAL]


def _month(text: str) -> Month:
    if month := Month.parse(text):
        return month
    raise Problem(404, "not-found", "A month is written like 2027-01.")


class MonthView(ApiView):
    roles = frozenset({Role.MANAGER, Role.AUDITOR, SYSTEM})
    takes = ("venue", "format")

    @extend_schema(
        operation_id="get_month",
        summary="A month's report, a venue's statement, or the month's journal",
        parameters=[
            OpenApiParameter("venue", int, description="Its id, for its statement."),
            OpenApiParameter("format", enum=_FORMATS),
        ],
        responses=REPORT | problems(400),
    )
    def get(self, request: Request, month: str) -> HttpResponse:
        reader = Staff.objects.filter(pk=self.caller.staff or 0).first()
        form, format = (
            views.MonthForm(request.query_params, reader=reader),
            format_of(request, _FORMATS),
        )
        if not form.is_valid():
            raise Malformed("There is no such venue.")
        if format == views.JOURNAL and form.cleaned_data["venue"]:
            raise other_venue()
        return views.file(_month(month), form.cleaned_data["venue"], format, self.caller.staff)


class MonthClosing(requests.TablePost):
    leave_earlier = serializers.BooleanField(
        default=False, help_text="For a house's first close: its earlier months stay open for ever."
    )


class ClosedAnswer(TypedDict):
    month: str
    digest: str


@posts("close_month", "Close a month for good", ClosedAnswer)
class CloseView(HouseActView):
    roles, serializer_class = frozenset({Role.AUDITOR}), MonthClosing

    def perform(self, data: Data, sender: Sender) -> None:
        closing.close(_month(self.kwargs["month"]), sender, data["leave_earlier"])

    def result(self, record: Record) -> Data:
        return record.entry
