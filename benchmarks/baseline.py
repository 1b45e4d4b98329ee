"""The yardstick: the same entries through the ORM, a row lock and a ModelSerializer.

It shares the engine and the answer with the real view. It keeps each table's state as its round
began, as a snapshot would, and reads the round's events for every entry.
"""

from typing import Any

from django.db import transaction
from django.urls import path
from django.utils import timezone
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tables.api import play
from tables.api.answers import state_answer
from tables.api.posting import TablePostView
from tables.floor import book, states
from tables.floor.cards.dealing import CardDealt
from tables.floor.fold import fold
from tables.floor.kinds import Sender
from tables.floor.state import TableState
from tables.models import Device, Event, Table
from tables.models.tokens import token_digest
from tables.records.envelope import Link, decode
from tables.trail import reader

_VIEWS: dict[str, type[TablePostView]] = {
    "shoes": play.ShoeView,
    "rounds": play.RoundView,
    "cards": play.CardView,
    "actions": play.ActionView,
}
_between_rounds: dict[str, TableState] = {}


class EventSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ["stream", "seq", "kind", "shift", "subject", "time", "key"]
        validators: list[Any] = []  # the row lock and the lookup below have seen to that


class PlainView(APIView):
    @transaction.atomic
    def post(self, request: Request, table: str, route: str) -> Response:
        token = request.headers["Authorization"].removeprefix("Bearer ")
        device = Device.objects.get(digest=token_digest(token), table=table, revoked=False)
        view, key = _VIEWS[route](), request.headers["Idempotency-Key"]
        form = view.serializer_class(data=request.data)
        form.is_valid(raise_exception=True)
        data = form.validated_data
        act = CardDealt(data["card"]) if route == "cards" else view.payload(data)

        Table.objects.select_for_update().get(pk=table)
        state = _between_rounds.get(table) or states.current(table)
        events = Event.objects.filter(stream=table, seq__gt=state.head.seq).order_by("seq")
        stored = [Link(decode(bytes(e.body)), bytes(e.body), bytes(e.hash)) for e in events]
        state = fold(stored, state) or state
        if not state.open_round:
            _between_rounds[table] = state
        if reader.with_key(table, key):
            return Response(state_answer(state), 201)
        sender = Sender(device=device.pk, key=key, request=str(data).encode())
        links, outcome = book.decide(state, act, sender, timezone.now())
        for link in links:
            event = EventSerializer(data=asdict(link.record))
            event.is_valid(raise_exception=True)
            event.save(body=link.body, hash=link.hash)
        return Response(state_answer(outcome.state), 409 if outcome.refusal else 201)


urlpatterns = [path("api/v1/tables/<table>/<route>/", PlainView.as_view())]
