"""The base views of all acts at a table, which turn a POST into an event and an answer."""

import json
import re
from collections.abc import Callable
from time import perf_counter
from typing import Any, ClassVar, TypeVar

from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from drf_spectacular.utils import extend_schema, extend_schema_view
from prometheus_client import Counter, Histogram
from rest_framework.request import Request

from tables.api import headers, requests, throttle
from tables.api.answer_types import StateAnswer
from tables.api.base import ApiView, Serving, json_response
from tables.api.basis import state_for
from tables.api.callers import TABLET
from tables.api.problems import Problem, other_venue
from tables.api.schema import FORECAST, IDEMPOTENCY_KEY, PLACE, QUEUED, SEEN, Shaped, problems
from tables.errors import Malformed
from tables.floor import book
from tables.floor.access import pins
from tables.floor.kinds import Sender, TablePayload
from tables.models import Note, Role
from tables.records.envelope import Data
from tables.wording.messages import message_of

_KEY = re.compile(r'"([ -~]{1,200})"|(?!")([ -~]{1,200})')
_CANONICAL = json.JSONEncoder(sort_keys=True, default=str)

# For Prometheus.
ENTRY_SECONDS = Histogram(
    "pitbook_entry_seconds",
    "From reading an entry to its answer, with the commit.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
REFUSALS = Counter("pitbook_refusals", "Entries that were refused.", ["code"])


class TablePostView(ApiView):
    roles = frozenset({TABLET})
    serving = Serving.PLAY
    serializer_class: ClassVar[type[requests.Post]] = requests.TablePost
    personal: ClassVar[bool] = False  # whether its path or body may say who a patron is

    def payload(self, data: Data) -> TablePayload:
        """Return the act that a valid body asks for."""
        raise NotImplementedError

    def accepted(self, outcome: book.Outcome) -> None:
        """Do whatever has to follow once the act is in the trail."""

    def more(self, outcome: book.Outcome) -> Data:
        """Return what the answer has besides the table's state."""
        return {}

    def post(self, request: Request, table: str, **path: int) -> HttpResponse:
        began, data = perf_counter(), self.validated(self.serializer_class)
        return self.answer(self.enter(table, data, self.sender(data)), began)

    def answer(self, outcome: book.Outcome, began: float) -> HttpResponse:
        answer, record = state_for(self.meta, outcome.state), outcome.record
        ENTRY_SECONDS.observe(perf_counter() - began)
        if refusal := outcome.refusal:
            REFUSALS.labels(refusal.code).inc()
            throttle.REFUSALS.charge(self.caller.name)
            refused = Problem(409, refusal.code, message_of(refusal), more=answer).response()
            return headers.mark(refused, outcome.state, record)
        self.accepted(outcome)
        response = json_response({**answer, **self.more(outcome)}, 201)
        for name, value in headers.of_entry(record).items():
            response[name] = value
        return headers.mark(response, outcome.state, record)

    def enter(self, table: str, data: Data, sender: Sender) -> book.Outcome:
        return self.write(table, data, sender)

    def write(self, table: str, data: Data, sender: Sender) -> book.Outcome:
        return book.enter(*self.entry(table, data, sender))

    def entry(self, table: str, data: Data, sender: Sender) -> book.Entry:
        return book.Entry(table, self.payload(data), sender)

    def sender(self, data: Data) -> Sender:
        key = self._key()
        return Sender(
            staff=self.caller.staff,
            device=self.caller.device,
            device_time=data.get("device_time"),
            at=data.get("at"),
            ahead=data.get("ahead", False),
            again=data.get("again", False),
            repeat=data.get("repeat", False),
            key=key,
            request=self._request_bytes() if key else b"",
            token=self.caller.cached_token,
            muted=throttle.REFUSALS.wait(self.caller.name) > 0,
            seen=headers.seen(self.meta),
            place=headers.place(self.meta),
            queued=headers.is_queued(self.meta),
        )

    def _request_bytes(self) -> bytes:
        """Return the bytes that a retry under the same idempotency key has to match."""
        asked = [self.caller.name, self.meta["PATH_INFO"], _without_pins(self.body)]
        text = _CANONICAL.encode(asked).encode()
        # The trail keeps its digest for ever, and without a key a name could be guessed from that.
        return salted_hmac("request", text, algorithm="sha256").digest() if self.personal else text

    def _key(self) -> str | None:
        header = self.meta.get("HTTP_IDEMPOTENCY_KEY")
        if header is None:
            return None
        key = _KEY.fullmatch(header.strip())
        if not key:
            raise Malformed("An Idempotency-Key is 1 to 200 printable ASCII characters.")
        return key[1] or key[2]


class AuthorizedView(TablePostView):
    """An act that people put their names to, by PIN or by their own token."""

    def authorized(self, sender: Sender, data: Data) -> Sender:
        raise NotImplementedError

    def enter(self, table: str, data: Data, sender: Sender) -> book.Outcome:
        # A repeat comes first: a device that has reloaded no longer has the PIN.
        if earlier := book.repeated(table, sender):
            return earlier
        sender = self.authorized(sender, data)
        if not data.get("reason"):
            return super().enter(table, data, sender)
        with transaction.atomic():  # a reason is kept only with the event that names it
            return super().enter(table, data, sender._replace(reason=Note.keep(data["reason"])))

    def identified(self, credentials: Data, *roles: Role) -> int:
        number, pin = credentials["number"], credentials["pin"]
        throttle.PINS.spend(self.caller.name)
        staff = pins.identify(number, pin, roles, self.caller.device, timezone.now())
        table, is_dealing = (
            self.kwargs.get("table"),
            Role.DEALER in roles and staff.holds(Role.DEALER),
        )
        if table and not is_dealing and not staff.scope.has(table):
            raise other_venue()
        return staff.pk


class ApprovableView(AuthorizedView):
    """The dealer's act, which a supervisor may have to approve."""

    roles = frozenset({TABLET, Role.SUPERVISOR})
    serializer_class: ClassVar[type[requests.Post]] = requests.Approvable

    def authorized(self, sender: Sender, data: Data) -> Sender:
        approval = data.get("approval", {})
        if (self.caller.staff or "pin" in approval) and not data.get("reason"):
            raise Malformed("An approval needs a reason.")
        if self.caller.staff:
            return sender._replace(staff=None, approver=self.caller.staff)
        if "pin" in approval:
            return sender._replace(approver=self.identified(approval, Role.SUPERVISOR))
        return sender._replace(asks="ask" in approval, call=approval.get("call"))


def _without_pins(body: Data) -> Data:
    # The trail keeps the digest beside its salt, and a PIN has few enough digits to try them all.
    return {
        name: value
        for name, value in body.items()
        if name != "pin" and not (isinstance(value, dict) and "pin" in value)
    }


View = TypeVar("View", bound=Callable[..., Any])


def documented(operation: str, summary: str) -> Callable[[View], View]:
    return extend_schema_view(
        post=extend_schema(
            operation_id=operation,
            summary=summary,
            parameters=[IDEMPOTENCY_KEY, SEEN, PLACE, QUEUED, FORECAST],
            responses={201: Shaped(StateAnswer)} | problems(400, 409, 411, 413, 415, 422, 425),
        )
    )
