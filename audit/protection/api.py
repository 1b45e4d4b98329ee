"""The routes for findings, and for results explained."""

from typing import TypedDict

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers

from audit.core.api import ReportApiView
from audit.core.house_acts import HouseActView, posts
from audit.core.lists import ListView, Moment, Money, PeriodFilter, WordFilter
from audit.models import Finding
from audit.protection import events, explaining, luck, views, wording
from audit.protection.survey.subjects import Who
from tables.api.base import json_response
from tables.api.callers import SYSTEM, Caller
from tables.api.problems import Problem
from tables.api.requests import Post
from tables.api.schema import Shaped
from tables.floor.kinds import Sender
from tables.models import Patron, Role, TableScope
from tables.pages import texts
from tables.records.envelope import Data, Record
from tables.wording.money import stored


class FindingSerializer(serializers.Serializer[Finding]):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    pattern = serializers.CharField()
    title = serializers.SerializerMethodField()
    patron = serializers.SerializerMethodField()
    dealer = serializers.IntegerField(allow_null=True)
    table = serializers.SerializerMethodField()
    seat = serializers.SerializerMethodField()
    tables = serializers.ListField(child=serializers.CharField())
    odds = serializers.IntegerField()
    worth_an_hour = Money(source="an_hour")
    shoes = serializers.IntegerField()
    rounds = serializers.IntegerField()
    since = Moment()
    raised = Moment()
    closed = Moment(allow_null=True)

    def get_title(self, finding: Finding) -> str:
        return wording.title(finding)

    def get_patron(self, finding: Finding) -> str | None:
        return Patron.objects.get(pk=finding.patron).person.card if finding.patron else None

    def get_table(self, finding: Finding) -> str | None:
        return Who.of_key(finding.who).table

    def get_seat(self, finding: Finding) -> int | None:
        return Who.of_key(finding.who).seat


class FindingFilter(PeriodFilter):
    moment = "raised"

    status = WordFilter("open", "closed", method="with_status")
    kind = WordFilter("counting", "hole-card", "short-shoe", "mistakes", "results")

    def within(self, rows: QuerySet[Finding], scope: TableScope) -> QuerySet[Finding]:
        return rows if scope.tables is None else rows.filter(tables__overlap=list(scope.tables))

    def with_status(self, rows: QuerySet[Finding], name: str, status: str) -> QuerySet[Finding]:
        return rows.filter(closed__isnull=status == "open")


class FindingsView(ListView):
    """The findings, in the order in which they were raised"""

    roles = frozenset({*views.READERS, SYSTEM})
    serializer_class, filterset_class = FindingSerializer, FindingFilter

    def get_queryset(self) -> QuerySet[Finding]:
        return Finding.within(self.caller.scope).defer("exhibit")


class FindingApiView(ReportApiView):
    """A finding, or its PDF"""

    reports, operation, formats = [views.FindingView], "get_finding", ("json", "pdf")
    answers = {(200, "application/json"): FindingSerializer}

    def as_json(self, report: views.FindingView) -> HttpResponseBase:
        return json_response(FindingSerializer(report.finding).data)


def _finding(id: int, caller: Caller) -> Finding:
    if finding := Finding.within(caller.scope).filter(pk=id).first():
        return finding
    raise Problem(404, "not-found", "There is no such finding.")


class FindingNote(Post):
    note = serializers.CharField(max_length=texts.LONGEST)


@posts("close_finding", "Close a finding with a note", FindingSerializer)
class CloseView(HouseActView):
    roles = frozenset({Role.SURVEILLANCE})
    serializer_class = FindingNote

    def perform(self, data: Data, sender: Sender) -> None:
        events.close(_finding(self.kwargs["id"], self.caller).pk, data["note"], sender)

    def result(self, record: Record) -> Data:
        return FindingSerializer(_finding(self.kwargs["id"], self.caller)).data


@posts("pass_finding", "Pass a finding to the pit, with what it is to do", FindingSerializer)
class PassView(CloseView):
    def perform(self, data: Data, sender: Sender) -> None:
        events.pass_to_pit(_finding(self.kwargs["id"], self.caller).pk, data["note"], sender)


class BandAnswer(TypedDict):
    """For the main game, from the house's side."""

    actual: str
    expected: str
    low: str
    high: str
    within: bool
    sentence: str


class LuckAnswer(TypedDict):
    """From the players' side, as `pitbook survey` has it."""

    wagered: str
    net: str
    edge: str
    timing: str
    play: str
    corrections: str
    side: str
    adjustments: str
    luck: str
    luck_z: float
    band: BandAnswer


class LuckApiView(ReportApiView):
    """A result explained, or its hand histories, from the shoes that have ended"""

    reports, operation, formats = [views.LuckView], "get_luck", ("json", *views.LuckView.formats)
    answers = {
        (200, "application/json"): Shaped(LuckAnswer),
        (200, "application/jsonl"): OpenApiTypes.BINARY,
    }

    def as_json(self, report: views.LuckView) -> HttpResponseBase:
        report.record_look(is_file=False)
        return report.read(lambda: self._explained(report.form))

    def _explained(self, chosen: explaining.Selection) -> HttpResponseBase:
        parts, shared = luck.total(chosen.shares()), chosen.person is None
        band, amounts = luck.Band.of(parts, shared), {"wagered": parts.wagered, "net": parts.net}
        short = luck.shortage(chosen.shares().values("shift"))
        sentence = band.sentence(short) if parts.wagered else str(luck.NOTHING_YET)
        limits = {
            name: stored(getattr(band, name)) for name in ("actual", "expected", "low", "high")
        }
        return json_response(
            {
                **{name: stored(amount) for name, amount in (amounts | parts.explained()).items()},
                "luck_z": round(parts.luck_z(shared=shared), 2),
                "band": {**limits, "within": band.is_within, "sentence": sentence},
            }
        )
