"""Finding out whether the server has lost a device's entries, and which."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from tables.api import headers, requests
from tables.api.answer_types import StateAnswer
from tables.api.base import Serving
from tables.api.callers import READER, TABLET
from tables.api.fields import ShortListField
from tables.api.posting import TablePostView
from tables.api.problems import Problem
from tables.api.schema import IDEMPOTENCY_KEY, SEEN, Shaped, problems
from tables.errors import Malformed
from tables.floor import book, states
from tables.floor.failover import breaks, losses
from tables.floor.kinds import Sender
from tables.records.envelope import Data

MAX_KEYS = 1000


class Loss(requests.TablePost):
    keys = ShortListField(
        child=serializers.RegexField(r"^[ -~]{1,200}\Z"),
        max_length=MAX_KEYS,
        help_text="Of the entries that this device has had confirmed lately.",
    )


class LossAnswer(StateAnswer):
    lost: list[str]


class LossView(TablePostView):
    roles = frozenset({TABLET, READER})
    serializer_class = Loss
    serving = Serving.PAPERWORK
    max_body = 256 * 1024

    @extend_schema(
        operation_id="look_for_loss",
        summary="Ask whether the server still has what it last told this device",
        parameters=[SEEN],
        responses={204: OpenApiResponse(description="It has.")} | problems(400, 409),
    )
    def get(self, request: Request, table: str) -> HttpResponse:
        if seen := headers.seen(self.meta):
            states.must_have(states.current(table), seen)
        return HttpResponse(status=204)

    @extend_schema(
        operation_id="report_loss",
        summary="Put a loss on record, and learn which entries to send again",
        parameters=[IDEMPOTENCY_KEY, SEEN],
        responses={201: Shaped(LossAnswer)} | problems(400, 409, 411, 413, 415, 422),
    )
    def post(self, request: Request, table: str, **path: int) -> HttpResponse:
        return super().post(request, table)

    def enter(self, table: str, data: Data, sender: Sender) -> book.Outcome:
        if sender.seen is None:
            raise Malformed("Send the last ETag from before the loss, as Pitbook-Seen.")
        try:
            states.must_have(states.current(table), sender.seen)
        except states.ServerBehind:
            breaks.notice(something_is_lost=True)
            self.lost = losses.lost(table, data["keys"])
            reported = losses.LossReported(sender.seen.seq, len(self.lost))
            return book.enter(table, reported, sender._replace(seen=None, at=None, place=None))
        raise Problem(409, "nothing-lost", "The server has all that this device was told of.")

    def more(self, outcome: book.Outcome) -> Data:
        return {"lost": self.lost}
