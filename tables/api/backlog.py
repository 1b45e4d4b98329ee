"""Many entries of play in one request, from a device that is catching up after an outage.

Each is entered just as its own request would be, under its own key and in a commit of its own. So
any of them may be sent again, alone or with others.
"""

import time
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from tables.api import headers, play, requests, throttle
from tables.api.answer_types import StateAnswer
from tables.api.base import ApiView, Serving, json_response
from tables.api.basis import state_for
from tables.api.callers import TABLET
from tables.api.fields import ShortListField, Strict, WordField
from tables.api.mistakes import SeatNet
from tables.api.posting import TablePostView
from tables.api.problems import handle
from tables.api.schema import FORECAST, QUEUED, SEEN, Shaped, problems
from tables.blackjack.rules import SEATS
from tables.floor import book, states
from tables.floor.state import TableState
from tables.records.envelope import Data

MAX_ENTRIES = 200
SECONDS = 1  # after which the rest are left for the next request
_VIEWS: dict[str, type[TablePostView]] = {
    "cards": play.CardView,
    "actions": play.ActionView,
    "rounds": play.RoundView,
    "shoes": play.ShoeView,
}


class QueuedEntry(Strict):
    route = WordField(tuple(_VIEWS))
    key = serializers.CharField(max_length=200, help_text="Its Idempotency-Key.")
    body = serializers.JSONField(help_text="As for its route, with no at, approval or reason.")
    shown = ShortListField(
        child=SeatNet(),
        max_length=SEATS,
        required=False,
        help_text="The round's nets that the dealer saw. If others are due, it stops here.",
    )

    def validate_body(self, body: object) -> object:
        if not isinstance(body, dict) or body.keys() & {"at", "approval", "reason"}:
            raise serializers.ValidationError("Give an object with no at, approval or reason.")
        return body


class Backlog(Strict):
    at = requests.Position(help_text="Where play has to be for the first entry.")
    entries = ShortListField(child=QueuedEntry(), min_length=1, max_length=MAX_ENTRIES)


class BacklogAnswer(StateAnswer):
    """The table's state. `entered` has the Pitbook headers of each entry that was accepted.

    Each is entered as if it had been sent alone, `at` the position that the one before led to.
    """

    entered: list[dict[str, str]]


class BacklogView(ApiView):
    roles = frozenset({TABLET})
    serving = Serving.BACKLOG

    @extend_schema(
        operation_id="send_backlog",
        summary="Enter queued play in order, as far as the first entry that is not accepted",
        request=Backlog,
        parameters=[SEEN, QUEUED, FORECAST],
        responses={200: Shaped(BacklogAnswer)} | problems(400, 409, 411, 413, 415),
    )
    def post(self, request: Request, table: str) -> HttpResponse:
        entries, state = self.validated(Backlog)["entries"], states.current(table)
        if seen := headers.seen(self.meta):
            states.must_have(state, seen)
        at, entered, deadline = self.body["at"], [], time.monotonic() + SECONDS
        for entry in entries:
            if not (outcome := self._enter(table, entry, at)):
                break
            state, record = outcome.state, outcome.record
            if outcome.refusal:
                throttle.REFUSALS.charge(self.caller.name)
                break
            then = state if state.head.seq == record.seq else states.at(table, record.seq)
            entered.append(headers.of_entry(record) | headers.of_place(then, record))
            if record.step is not None:
                at = at | {"round": record.subject, "step": record.step}
            if _pays_otherwise(then, entry.get("shown", [])) or time.monotonic() > deadline:
                break
        answer = {**state_for(self.meta, state), "entered": entered}
        return headers.mark(json_response(answer), state)

    def _enter(self, table: str, entry: Data, at: Data) -> book.Outcome | None:
        """Enter one entry through its own view. Return None if that would answer with an error."""
        view = _VIEWS[entry["route"]](kwargs=self.kwargs, caller=self.caller)
        view.body = entry["body"] | {"at": at}
        view.meta = {
            "PATH_INFO": self.meta["PATH_INFO"].removesuffix("backlog/") + f"{entry['route']}/",
            "HTTP_IDEMPOTENCY_KEY": entry["key"],
            "HTTP_PITBOOK_QUEUED": self.meta.get("HTTP_PITBOOK_QUEUED"),
        }
        try:
            throttle.REQUESTS.spend(self.caller.name)
            data = view.validated(view.serializer_class)
            return view.write(table, data, view.sender(data))
        except Exception as error:
            if handle(error, {}) is None:
                raise
            return None


def _pays_otherwise(state: TableState, shown: list[dict[str, Any]]) -> bool:
    due = state.current.payouts if shown and state.current else ()
    return any(each["net"] != sum(p.net for p in due if p.seat == each["seat"]) for each in shown)
