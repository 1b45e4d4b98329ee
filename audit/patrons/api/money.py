"""The routes for patrons' cash, their markers, and the reports on them."""

from typing import Any, TypedDict

from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from audit.core import indexing
from audit.core.api import ReportApiView
from audit.core.house_acts import HouseActView, person_with, posts
from audit.patrons import alerts, cases, cash, documents
from audit.patrons.api.register import EventAnswer
from audit.patrons.views.reports import REPORTS
from tables.api.base import ApiView, json_response
from tables.api.fields import AmountField, IdField, ShortListField, WordField
from tables.api.posting import AuthorizedView
from tables.api.requests import Credentials, Post
from tables.api.schema import Shaped, problems
from tables.floor.access.pins import WITNESSES
from tables.floor.kinds import Sender
from tables.floor.patrons import markers, register
from tables.floor.patrons.credit import Marker
from tables.models import Note, Patron, Role
from tables.records.envelope import Data, Record
from tables.wording.money import stored


class Cash(Post):
    direction = WordField(("out", "in"), default="out", help_text="Cashed chips are out.")
    amount = AmountField()
    replaces = IdField(required=False, help_text="The event of one that was mistyped.")


class CashAnswer(EventAnswer):
    """`warnings` may have `excluded` and `identify`, each with a sentence for the cashier."""

    warnings: dict[str, str]


@posts("note_cash", "Note a patron's cash at the cage", CashAnswer)
class CashView(HouseActView):
    roles = frozenset({Role.CASHIER})
    serializer_class = Cash

    def perform(self, data: Data, sender: Sender) -> None:
        person = person_with(self.kwargs["card"])
        cash.note_at_cage(person, data["direction"], data["amount"], sender, data.get("replaces"))

    def result(self, record: Record) -> Data:
        indexing.keep_up()
        person = Patron.objects.get(pk=record.entry["patron_id"]).person
        return {"event": record.seq, "warnings": alerts.for_the_cage(person, timezone.now())}


class Naming(Post):
    buy_ins = ShortListField(
        child=serializers.CharField(max_length=40),
        min_length=1,
        max_length=100,
        help_text="Each one's table and event, as in BJ1-204.",
    )


@posts("name_buy_ins", "Say that these buy-ins were this patron's", EventAnswer)
class NamingView(HouseActView):
    roles = frozenset(register.MERGERS)
    serializer_class = Naming

    def perform(self, data: Data, sender: Sender) -> None:
        for id in data["buy_ins"]:
            self.caller.require_table(id.rpartition("-")[0])
        cash.name_buy_ins(data["buy_ins"], person_with(self.kwargs["card"]), sender)


class AlertAnswer(TypedDict):
    code: str
    table: str | None
    patron: str | None
    text: str
    url: str


class CaseAnswer(TypedDict):
    """An open cash case. One of unnamed payments has a `table` and no `patron`."""

    id: int
    patron: str | None
    table: str | None
    gaming_day: str
    direction: str
    amount: str


class WatchAnswer(TypedDict):
    alerts: list[AlertAnswer]
    cases: list[CaseAnswer]


class WatchView(ApiView):
    roles = frozenset(documents.READERS)

    @extend_schema(
        operation_id="get_patron_alerts",
        summary="What the pit is told about patrons, and the open cash cases",
        responses={200: Shaped(WatchAnswer)} | problems(),
    )
    def get(self, request: Request) -> HttpResponse:
        indexing.keep_up()
        found = cases.WITH_PATRONS.filter(closed=None).order_by("id")[:500]
        waiting = [
            CaseAnswer(
                id=case.pk,
                patron=case.patron.person.card if case.patron else None,
                table=case.table or None,
                gaming_day=case.gaming_day.isoformat(),
                direction=case.direction,
                amount=stored(total),
            )
            for case, total in cases.with_totals(found if self.caller.scope.is_whole_house else ())
        ]
        told = [alert._asdict() for alert in alerts.current(timezone.now(), self.caller.scope)]
        return json_response({"alerts": told, "cases": waiting})


class CaseClosing(Post):
    reference = serializers.CharField(max_length=200)


@posts("close_cash_case", "Close a cash case with a reference", EventAnswer)
class CloseCaseView(HouseActView):
    roles = frozenset({Role.COMPLIANCE})
    serializer_class = CaseClosing

    def perform(self, data: Data, sender: Sender) -> None:
        cases.close(self.kwargs["id"], data["reference"], sender)


class MarkerAnswer(TypedDict):
    number: int
    patron: str
    amount: str
    owed: str
    at_cage: bool
    steps: int
    excluded: bool


class MarkerChange(Post):
    step = WordField(("pass", "repay", "undo"), help_text="A repayment here is at the cage.")
    amount = AmountField(required=False, least=1)
    paid_with = WordField(("cash", "chips"), default="cash")
    steps = IdField(required=False, help_text="To undo: as the marker's last answer gave it.")
    witness = Credentials(required=False, help_text="To undo: the second person.")
    reason = serializers.CharField(required=False, max_length=500)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        needed = {"repay": {"amount"}, "undo": {"steps", "witness", "reason"}}.get(attrs["step"])
        if needed and not needed <= attrs.keys():
            raise serializers.ValidationError(f"That step takes: {', '.join(sorted(needed))}.")
        return attrs


@posts("step_marker", "Pass a marker to the cage, repay it there, or undo a step", MarkerAnswer)
class MarkerView(HouseActView, AuthorizedView):
    roles = frozenset({*documents.READERS, Role.CASHIER})
    serializer_class = MarkerChange

    def check_caller(self) -> None:
        super().check_caller()
        if not self.caller.scope.is_whole_house:
            self.caller.require_table(Marker.find(self.kwargs["number"]).table)
        if self.http.method == "POST":
            self.caller.require(frozenset({Role.SUPERVISOR, Role.CASHIER}), None)

    def authorized(self, sender: Sender, data: Data) -> Sender:
        if data["step"] != "undo":
            return sender
        return sender._replace(approver=self.identified(data["witness"], *WITNESSES))

    def perform(self, data: Data, sender: Sender) -> None:
        number = self.kwargs["number"]
        if data["step"] == "undo":
            markers.undo(number, data["steps"], sender._replace(reason=Note.keep(data["reason"])))
        elif data["step"] == "pass":
            markers.pass_to_cage(number, sender)
        else:
            self.caller.require(frozenset({Role.CASHIER}), None)
            markers.repay_at_cage(number, data["amount"], data["paid_with"] == "cash", sender)

    def result(self, record: Record | None) -> Data:
        marker = Marker.find(self.kwargs["number"])
        person = Patron.objects.get(pk=marker.patron_id).person
        return {
            "number": marker.number,
            "patron": person.card,
            "amount": stored(marker.amount),
            "owed": stored(marker.owed),
            "at_cage": marker.at_cage,
            "steps": len(marker.records),
            "excluded": person.is_excluded(timezone.now()),
        }

    @extend_schema(
        operation_id="get_marker",
        summary="What is owed on a marker",
        responses={200: Shaped(MarkerAnswer)} | problems(409),
    )
    def get(self, request: Request, number: int) -> HttpResponse:
        return json_response(self.result(None))


class PatronReportApiView(ReportApiView):
    """Download the ratings, the cash log or the outstanding markers"""

    reports, operation = REPORTS, "get_patron_report"
