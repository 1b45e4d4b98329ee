"""The routes for a month."""

from typing import TypedDict

from rest_framework import serializers
from rest_framework.request import Request

from audit.core.api import ReportApiView
from audit.core.house_acts import HouseActView, posts
from audit.months import closing, views
from audit.months.calendar import Month
from tables.api import requests
from tables.api.problems import Problem
from tables.floor.kinds import Sender
from tables.models import Role
from tables.records.envelope import Data, Record


def _month(text: str) -> Month:
    if month := Month.parse(text):
        return month
    raise Problem(404, "not-found", "A month is written like 2027-01.")


class MonthApiView(ReportApiView):
    """A month's report, a venue's statement, or the month's journal"""

    reports, operation, in_path = [views.MonthView], "get_month", ["month"]
    formats = ("json", *views.MonthView.formats)

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        _month(self.kwargs["month"])


class MonthClosing(requests.Post):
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
