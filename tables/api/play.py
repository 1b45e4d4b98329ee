"""Dealing: the table's state, shoes, rounds, cards and actions."""

from django.http import HttpResponse, HttpResponseNotModified
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tables.api import requests
from tables.api.answers import state_answer
from tables.api.base import ApiView, json_response
from tables.api.callers import READER, TABLET
from tables.api.entering import ApprovableView, EntryView, documented, etag
from tables.api.round_answers import past_round_answer
from tables.api.schema import Shaped, problems
from tables.api.shapes import RoundsAnswer, StateAnswer
from tables.blackjack.entries import DECISIONS, Action
from tables.blackjack.notation import format_step
from tables.blackjack.spots import MAIN, Bet, in_order
from tables.floor import codes, past, states
from tables.floor.acts import Act, Origin
from tables.floor.dealt import bet_data
from tables.models import House, Role
from tables.trail.records import Data

LAST_ROUNDS = 5


class StateView(ApiView):
    roles = frozenset({TABLET, *Role})

    @extend_schema(
        operation_id="get_table",
        summary="The table's state",
        responses={200: Shaped(StateAnswer), 304: OpenApiResponse(description="Unchanged.")}
        | problems(),
    )
    def get(self, request: Request, table: str) -> HttpResponse:
        state = states.current(table)
        tag, known = etag(state), self.meta.get("HTTP_IF_NONE_MATCH", "")
        # A proxy may have made the tag weak, and a client may list several.
        unchanged = tag in known or known == "*"
        response = HttpResponseNotModified() if unchanged else json_response(state_answer(state))
        response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
        return response


@documented("start_shoe", "Start a freshly shuffled shoe")
class ShoeView(EntryView):
    def act(self, data: Data) -> Act:
        return Act("shoe", {})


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
        rounds = past.last_rounds(state, LAST_ROUNDS)
        return Response(
            {"rounds": [past_round_answer(dealt, state.setup.chips) for dealt in rounds]}
        )

    def act(self, data: Data) -> Act:
        bets = in_order(Bet(**bet) for bet in data["bets"])
        return Act("round", {"bets": [bet_data(bet, House.current().decimals) for bet in bets]})


@documented("deal_card", "Enter the next card")
class CardView(EntryView):
    remembers_tokens = True
    roles = frozenset({TABLET, READER})
    serializer_class = requests.Card

    def origin(self, data: Data) -> Origin:
        origin, waited = super().origin(data), self.meta.get("HTTP_PITBOOK_WAITED", "")
        return origin._replace(waited=int(waited[:9])) if waited.isdecimal() else origin

    def act(self, data: Data) -> Act:
        if "code" in data:
            play = codes.look_up(self.kwargs["table"], data["code"])
            return Act("card", {"play": play, "read": True, "raw": data["code"]})
        source = {"read": True} if READER in self.caller.roles else {}
        return Act("card", {"play": data["card"], **source})


@documented("take_action", "Enter a decision, an insurance choice or the result of a peek")
class ActionView(EntryView):
    remembers_tokens = True
    serializer_class = requests.Action

    def act(self, data: Data) -> Act:
        name, seat = data["action"], data.get("seat")
        guard = {"seat": seat} if seat and name in DECISIONS else {}
        details = data.get("amount"), data.get("spot", MAIN), data.get("card")
        action = Action(name, None if guard else seat, *details)
        return Act("action", {"play": format_step(action, House.current().decimals)} | guard)
