"""The routes for findings, and for results explained."""

from typing import TypedDict

from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from audit.core.api import FILES, PERIOD, PERIOD_AND_FORMAT, checked, format_of
from audit.core.documents import download
from audit.core.house_acts import HouseActView, posts
from audit.models import Finding
from audit.protection import events, explaining, views, wording
from audit.reports import luck
from audit.survey.subjects import Who
from tables.api.base import ApiView, json_response
from tables.api.callers import SYSTEM, Caller
from tables.api.problems import Problem
from tables.api.requests import TablePost
from tables.api.schema import Shaped, problems
from tables.floor.kinds import Sender
from tables.floor.patrons.register import SEE_NAMES
from tables.models import Patron, Role
from tables.pages import texts
from tables.records.envelope import Data, Record
from tables.wording.money import stored


class FindingAnswer(TypedDict):
    id: int
    kind: str
    pattern: str
    title: str
    patron: str | None
    dealer: int | None
    table: str | None
    seat: int | None
    tables: list[str]
    odds: int
    worth_an_hour: str
    shoes: int
    rounds: int
    since: str
    raised: str
    closed: str | None


def finding_answer(finding: Finding) -> FindingAnswer:
    who = Who.of_key(finding.who)
    return FindingAnswer(
        id=finding.pk,
        kind=finding.kind,
        pattern=finding.pattern,
        title=wording.title(finding),
        patron=Patron.objects.get(pk=finding.patron).person.card if finding.patron else None,
        dealer=finding.dealer,
        table=who.table,
        seat=who.seat,
        tables=finding.tables,
        odds=finding.odds,
        worth_an_hour=stored(finding.an_hour),
        shoes=finding.shoes,
        rounds=finding.rounds,
        since=finding.since.isoformat(),
        raised=finding.raised.isoformat(),
        closed=finding.closed.isoformat() if finding.closed else None,
    )


def _finding(id: int, caller: Caller) -> Finding:
    if finding := Finding.within(caller.scope).filter(pk=id).first():
        return finding
    raise Problem(404, "not-found", "There is no such finding.")


class FindingView(ApiView):
    roles = frozenset({*views.READERS, SYSTEM})
    takes = ("format",)

    @extend_schema(
        operation_id="get_finding",
        summary="A finding, or its PDF",
        parameters=[OpenApiParameter("format", enum=["json", "pdf"])],
        responses={200: Shaped(FindingAnswer), (200, "application/pdf"): OpenApiTypes.BINARY}
        | problems(400),
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        if format_of(request, ["json", "pdf"]) == "json":
            return json_response(finding_answer(_finding(id, self.caller)))
        names = bool(self.caller.roles & set(SEE_NAMES))
        return views.finding_file(_finding(id, self.caller), names, self.caller.staff)


class FindingNote(TablePost):
    note = serializers.CharField(max_length=texts.LONGEST)


@posts("close_finding", "Close a finding with a note", FindingAnswer)
class CloseView(HouseActView):
    roles = frozenset({Role.SURVEILLANCE})
    serializer_class = FindingNote

    def perform(self, data: Data, sender: Sender) -> None:
        events.close(_finding(self.kwargs["id"], self.caller).pk, data["note"], sender)

    def result(self, record: Record) -> Data:
        return dict(finding_answer(_finding(self.kwargs["id"], self.caller)))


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


class LuckView(ApiView):
    roles = FindingView.roles
    takes = (*PERIOD_AND_FORMAT, "shift_id", "dealer", "patron")
    formats = ["json", *download.FORMATS, views.HISTORIES]

    @extend_schema(
        operation_id="get_luck",
        summary="A result explained, or its hand histories, from the shoes that have ended",
        parameters=[
            *PERIOD,
            OpenApiParameter("shift_id", int, description="One shift, in place of a period."),
            OpenApiParameter("dealer", int, description="Their id."),
            OpenApiParameter("patron", description="Their card number."),
            OpenApiParameter("format", enum=formats),
        ],
        responses={200: Shaped(LuckAnswer), (200, "application/jsonl"): OpenApiTypes.BINARY}
        | FILES
        | problems(400),
    )
    def get(self, request: Request) -> HttpResponseBase:
        format, chosen = format_of(request, self.formats), checked(explaining.Selection, request)
        views.note_look(chosen, self.caller.staff)
        if format != "json":
            names = bool(self.caller.roles & set(SEE_NAMES))
            return views.luck_file(chosen, format, names, self.caller.staff)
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
