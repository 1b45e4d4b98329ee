"""The base of the routes that write to the house's stream."""

from collections.abc import Callable
from typing import Any, ClassVar, is_typeddict

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request

from audit.core import indexing
from tables.api.base import Serving, json_response
from tables.api.posting import TablePostView, View
from tables.api.problems import Problem
from tables.api.requests import Post
from tables.api.schema import IDEMPOTENCY_KEY, Shaped, problems
from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import HOUSE_STREAM, Patron
from tables.records.envelope import Data, Record
from tables.trail import writer


def person_with(card: str) -> Patron:
    if patron := Patron.with_card(card):
        return patron.person
    raise Problem(404, "not-found", "No patron has that card number.")


class HouseActView(TablePostView):
    """A POST that writes to the house's stream, once for each idempotency key."""

    serving = Serving.OFFICE
    personal = True
    serializer_class: ClassVar[type[Post]] = Post

    def perform(self, data: Data, sender: Sender) -> None:
        raise NotImplementedError

    def result(self, record: Record) -> Data:
        """Return the answer's body, given the event that the request wrote."""
        return {"event": record.seq}

    def post(self, request: Request, *args: Any, **path: Any) -> HttpResponse:
        data = self.validated(self.serializer_class)
        sender = self.sender(data)
        indexing.keep_up()
        if not book.first_under(HOUSE_STREAM, sender):
            sender = self.authorized(sender, data)  # outside the transaction, so a wrong PIN counts
        with transaction.atomic():
            writer.lock_house()
            if not book.first_under(HOUSE_STREAM, sender):
                self.perform(data, sender)
            record = book.first_under(HOUSE_STREAM, sender) or book.last_at_house()
        return json_response(self.result(record), 201)

    def authorized(self, sender: Sender, data: Data) -> Sender:
        return sender


def posts(operation: str, summary: str, answer: type) -> Callable[[View], View]:
    """Describe a POST. `answer` is a serializer or a TypedDict."""
    responses = {201: Shaped(answer) if is_typeddict(answer) else answer} | problems(
        400, 409, 411, 413, 415, 422
    )
    return extend_schema_view(
        post=extend_schema(
            operation_id=operation,
            summary=summary,
            parameters=[IDEMPOTENCY_KEY],
            responses=responses,
        )
    )
