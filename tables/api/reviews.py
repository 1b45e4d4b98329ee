"""Reading a shift's review queue, and reviewing an act."""

from typing import TypedDict

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tables.api import requests
from tables.api.base import ApiView, Serving
from tables.api.fields import AmountField, IdField, WordField
from tables.api.posting import AuthorizedView, documented
from tables.api.problems import Problem
from tables.api.schema import Shaped, problems
from tables.floor.hiding import fit_to_show
from tables.floor.kinds import Sender, TablePayload
from tables.floor.review.queue import REVIEWERS, STEPS, ActReviewed, Queue
from tables.floor.tray.ledger import Ledger
from tables.models import Note, Role
from tables.records.envelope import Data
from tables.records.payloads import describe
from tables.wording.money import stored


class ReviewLineAnswer(TypedDict):
    step: str
    time: str
    by: int | None
    text: str | None


class ItemAnswer(TypedDict):
    event: int
    time: str
    round: str | None
    by: int | None
    approver: int | None
    what: str
    why: str
    worth: str | None
    status: str
    loss: str | None
    steps: list[ReviewLineAnswer]


class QueueAnswer(TypedDict):
    shift: int
    table: str
    unreviewed: int
    items: list[ItemAnswer]


class QueueView(ApiView):
    roles = frozenset({*REVIEWERS, Role.SURVEILLANCE})

    @extend_schema(
        operation_id="get_reviews",
        summary="The acts of a shift that are up for review",
        responses={200: Shaped(QueueAnswer)} | problems(),
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        opened, queue = Ledger.of(id).opened, Queue.of(id)
        if opened is None:
            raise Problem(404, "not-found", "There is no such shift.")
        self.caller.require_table(opened.stream)
        items = queue.items.values()
        notes = Note.objects.in_bulk({step.reason for item in items for step in item.steps})
        answers = [
            ItemAnswer(
                event=record.seq,
                time=record.when,
                round=record.subject,
                by=record.by,
                approver=record.approver,
                what=describe(record.kind, record.entry),
                why=item.why,
                worth=None if item.worth is None else stored(item.worth),
                status=item.status,
                loss=None if item.loss is None else stored(item.loss),
                steps=[
                    ReviewLineAnswer(
                        step=ActReviewed.of(step).step,
                        time=step.when,
                        by=step.by,
                        text=notes[step.reason].text if step.reason in notes else None,
                    )
                    for step in item.steps
                ],
            )
            for item, record in zip(items, fit_to_show(i.record for i in items), strict=True)
        ]
        waiting = len(queue.unreviewed)
        return Response(
            QueueAnswer(shift=id, table=opened.stream, unreviewed=waiting, items=answers)
        )


class Review(requests.TablePost):
    shift = IdField()
    event = IdField(help_text="The seq of the act.")
    step = WordField(STEPS)
    reason = serializers.CharField(
        required=False, max_length=2000, help_text="The question, the explanation or the finding."
    )
    loss = AmountField(
        required=False, help_text="For not-accepted: what was lost. Without it, it is an incident."
    )


@documented("review_act", "Decide, query or explain an act that is up for review")
class ReviewView(AuthorizedView):
    serving = Serving.PAPERWORK
    roles = frozenset(REVIEWERS)
    serializer_class = Review

    def authorized(self, sender: Sender, data: Data) -> Sender:
        return sender

    def payload(self, data: Data) -> TablePayload:
        loss = stored(data["loss"]) if data.get("loss") else None
        return ActReviewed(data["shift"], data["event"], data["step"], loss)
