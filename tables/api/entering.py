"""From a POST to the book and back: the part that all of a table's entries share."""

import json
import re
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request
from rest_framework.response import Response

from tables.api import requests
from tables.api.answers import StateAnswer, state_answer
from tables.api.base import ApiView
from tables.api.callers import TABLET
from tables.api.problems import Problem
from tables.api.schema import IDEMPOTENCY_KEY, Shaped, problems
from tables.blackjack.refusals import Malformed
from tables.floor import book
from tables.floor.acts import Act, Origin
from tables.floor.state import Position, TableState
from tables.trail.records import Data

_KEY = re.compile(r'"([ -~]{1,200})"|(?!")([ -~]{1,200})')


class EntryView(ApiView):
    roles = frozenset({TABLET})
    serializer_class: ClassVar[type[requests.Entry]] = requests.Entry

    def act(self, data: Data) -> Act:
        raise NotImplementedError

    def accepted(self, outcome: book.Outcome) -> None:
        """Called once the act is in the trail."""

    def post(self, request: Request, table: str) -> HttpResponse:
        body = self.body()
        form = self.serializer_class(data=body)
        form.is_valid(raise_exception=True)
        origin = self.origin(body, form.validated_data)
        outcome = book.enter(table, self.act(form.validated_data), origin)
        answer = state_answer(outcome.state)
        if refusal := outcome.refusal:
            return Problem(409, refusal.code, str(refusal), more=answer).response()
        self.accepted(outcome)
        return Response(answer, 201, headers={"ETag": etag(outcome.state)})

    def origin(self, body: Data, data: Data) -> Origin:
        key = self._key()
        asked = [self.caller.name, self.request.path, _without_pins(body)]
        return Origin(
            staff=self.caller.staff,
            device=self.caller.device,
            device_time=data.get("device_time"),
            at=Position(**data["at"]) if "at" in data else None,
            key=key,
            request=json.dumps(asked, sort_keys=True, default=str).encode() if key else b"",
        )

    def _key(self) -> str | None:
        header = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if header is None:
            return None
        key = _KEY.fullmatch(header.strip())
        if not key:
            raise Malformed("An Idempotency-Key is 1 to 200 printable ASCII characters.")
        return key[1] or key[2]


def _without_pins(body: Data) -> Data:
    # The trail keeps the digest beside its salt, and a PIN has few enough digits to try them all.
    return {
        name: _without_pins(value) if isinstance(value, dict) else value
        for name, value in body.items()
        if name != "pin"
    }


def etag(state: TableState) -> str:
    return f'"{state.head.seq}-{state.head.hash.hex()[:12]}"'


View = TypeVar("View", bound=Callable[..., Any])


def documented(operation: str, summary: str) -> Callable[[View], View]:
    return extend_schema_view(
        post=extend_schema(
            operation_id=operation,
            summary=summary,
            parameters=[IDEMPOTENCY_KEY],
            responses={201: Shaped(StateAnswer)} | problems(400, 409, 411, 413, 415, 422),
        )
    )
