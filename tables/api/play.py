"""Dealing: the table's state, shoes, rounds, cards and actions."""

from django.http import HttpResponse, HttpResponseNotModified
from django.utils import timezone
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tables.api import headers, requests
from tables.api.answer_types import RoundsAnswer, StateAnswer
from tables.api.base import ApiView, Serving, json_response
from tables.api.basis import state_for
from tables.api.callers import READER, TABLET
from tables.api.posting import ApprovableView, TablePostView, documented
from tables.api.quick import QuickView
from tables.api.round_answers import past_round_answer
from tables.api.schema import FORECAST, PREFER, QUEUED, SEEN, Shaped, problems
from tables.blackjack.entries import DECISIONS, Action
from tables.blackjack.notation import format_step
from tables.blackjack.spots import MAIN, Bet, in_order
from tables.floor import book, states
from tables.floor.cards import codes
from tables.floor.cards.dealing import CardDealt
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import ActionTaken, RoundBegun
from tables.floor.play.shoes import ShoeStarted
from tables.models import House, Role
from tables.records.envelope import Data
from tables.records.rounds import stored_bets

LAST_ROUNDS = 5


class StateView(ApiView):
    roles = frozenset({TABLET, *Role})
    serving = Serving.PLAY

    @extend_schema(
        operation_id="get_table",
        summary="The table's state",
        parameters=[PREFER, SEEN, QUEUED, FORECAST],
        responses={200: Shaped(StateAnswer), 304: OpenApiResponse(description="Unchanged.")}
        | problems(400, 409),
    )
    def get(self, request: Request, table: str) -> HttpResponse:
        state = states.current(table)
        if seen := headers.seen(self.meta):
            states.must_have(state, seen)
        tag, known = headers.etag(state), self.meta.get("HTTP_IF_NONE_MATCH", "")
        # A proxy may have made the tag weak, and a client may list several.
        unchanged = tag in known or known == "*"
        response = (
            HttpResponseNotModified() if unchanged else json_response(state_for(self.meta, state))
        )
        response["Cache-Control"] = "private, no-cache"
        return headers.mark(response, state)


@documented("start_shoe", "Start a freshly shuffled shoe")
class ShoeView(TablePostView):
    serializer_class = requests.NewShoe

    def payload(self, data: Data) -> TablePayload:
        return ShoeStarted(new_cards=data.get("new_cards", False))


@documented("start_round", "Place the bets and begin a round")
class RoundView(ApprovableView):
    roles = frozenset({TABLET})
    serializer_class = requests.NewRound

    @extend_schema(
        operation_id="get_last_rounds",
        summary="The shift's last rounds with their entries, the newest first",
        responses={200: Shaped(RoundsAnswer)} | problems(),
    )
    def get(self, request: Request, table: str) -> HttpResponse:
        state = states.current(table)
        rounds = states.last_rounds(state, LAST_ROUNDS)
        return Response(
            {"rounds": [past_round_answer(recorded, state.setup.chips) for recorded in rounds]}
        )

    def payload(self, data: Data) -> TablePayload:
        bets = in_order(Bet(**bet) for bet in data["bets"])
        placed = stored_bets(bets, House.current().decimals)
        return RoundBegun(placed, confirms_hits=data.get("confirms_hits", False))


@documented("deal_card", "Enter the next card")
class CardView(QuickView):
    roles = frozenset({TABLET, READER})
    serializer_class = requests.Card

    def sender(self, data: Data) -> Sender:
        sender = super().sender(data)
        if read_after := headers.read_after(self.meta):
            return sender._replace(read_after=read_after, waited=headers.waited(self.meta))
        return sender

    def answer(self, outcome: book.Outcome, began: float) -> HttpResponse:
        response = super().answer(outcome, began)
        if READER in self.caller.roles:
            response["Pitbook-Time"] = timezone.now().isoformat()
        return response

    def payload(self, data: Data) -> TablePayload:
        if "code" in data:
            play, tag = codes.look_up(self.kwargs["table"], data["code"])
            return CardDealt(play, read=True, raw=data["code"], tag=tag)
        return CardDealt(data["card"], read=READER in self.caller.roles)


@documented("take_action", "Enter a decision, an insurance choice or the result of a peek")
class ActionView(QuickView, ApprovableView):
    roles = frozenset({TABLET})
    serializer_class = requests.Action

    def payload(self, data: Data) -> TablePayload:
        name, seat = data["action"], data.get("seat")
        in_turn = seat if name in DECISIONS else None
        details = data.get("amount"), data.get("spot", MAIN), data.get("card")
        action = Action(name, None if in_turn else seat, *details)
        return ActionTaken(format_step(action, House.current().decimals), in_turn)
