"""Opening a dispute at the table."""

from typing import TypedDict

from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from audit.disputes import steps, warnings
from audit.disputes.case import Case, dispute_number
from tables.api.fields import AmountField, SeatField
from tables.api.problems import Problem
from tables.api.schema import IDEMPOTENCY_KEY, Shaped, problems
from tables.api.shifts import Supervised, SupervisorsView
from tables.floor import book
from tables.models import HOUSE_STREAM, Staff
from tables.trail import writer


class NewDispute(Supervised):
    round = serializers.CharField(max_length=40)
    seat = SeatField()
    amount = AmountField(help_text="What the player claims.")
    claim = serializers.CharField(max_length=2000)
    patron = serializers.CharField(max_length=200, required=False, allow_blank=True)
    due = serializers.DateField(required=False, help_text="Default: in a week.")
    settle = serializers.BooleanField(required=False, help_text="Pay it now from this tray.")


class DisputeAnswer(TypedDict):
    dispute: int
    status: str


class OpenDisputeView(SupervisorsView):
    serializer_class = NewDispute

    @extend_schema(
        operation_id="open_dispute",
        summary="Open a dispute about one of this table's rounds",
        parameters=[IDEMPOTENCY_KEY],
        responses={201: Shaped(DisputeAnswer)} | problems(400, 409, 411, 413, 415, 422),
    )
    def post(self, request: Request, table: str, **path: int) -> HttpResponse:
        data = self.validated(NewDispute)
        sender, round = self.sender(data), data["round"].upper()
        if round.rpartition("-")[0] != table:
            raise Problem(409, "no-such-round", "This table has had no such round.")
        if not book.first_under(HOUSE_STREAM, sender):
            sender = self.authorized(sender, data)
        with transaction.atomic():
            writer.lock_house()
            if first := book.first_under(HOUSE_STREAM, sender):
                case = Case.find(dispute_number(first.subject))
            else:
                by = Staff.objects.get(pk=sender.staff or 0)
                claim = data["seat"], data["amount"], data["claim"], data.get("patron", "")
                case = steps.open_dispute(by, round, *claim, data.get("due"), sender)
                if data.get("settle"):
                    for warning in warnings.of_seat(round, data["seat"]):  # nobody is there to ask
                        message = _("Open the dispute, and settle it on its page.")
                        raise Problem(409, "empty-seat", f"{warning} {message}")
                    case = steps.settle(case.number, by, data["amount"], data["claim"], table)
        return Response(case and {"dispute": case.number, "status": case.status}, 201)
