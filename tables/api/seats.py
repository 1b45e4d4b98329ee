"""Patrons at a table: their seats, their ratings and their markers."""

from typing import Any

from rest_framework import serializers

from tables.api import requests
from tables.api.callers import READER, TABLET
from tables.api.fields import AmountField, AnySeatField, MomentField, WordField
from tables.api.posting import TablePostView, documented
from tables.api.problems import Problem
from tables.api.shifts import Supervised, SupervisorsView
from tables.blackjack.spots import BETTORS, MAIN
from tables.floor import book
from tables.floor.kinds import Sender, TablePayload
from tables.floor.patrons import markers, register
from tables.floor.patrons.ratings import PatronRated
from tables.floor.patrons.seats import SeatChanged, seat_guest
from tables.models import Role
from tables.models.card_numbers import LONGEST_SWIPE
from tables.records.envelope import Data
from tables.wording import money


class Seating(requests.TablePost):
    seat = AnySeatField()
    spot = WordField(BETTORS, default=MAIN)
    patron = serializers.CharField(
        required=False,
        allow_null=True,
        max_length=LONGEST_SWIPE,
        help_text="A card number. Null frees it.",
    )
    guest = serializers.CharField(required=False, max_length=200, help_text="Their description.")
    from_seat = AnySeatField(required=False, help_text="Whoever sits there moves here.")
    stays = serializers.BooleanField(required=False, help_text="They keep that seat too.")
    chips = AmountField(required=False, help_text="What whoever leaves takes away.")
    since = MomentField(required=False, help_text="For a supervisor: since when it has been so.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.keys() & {"patron", "guest", "from_seat"}) != 1:
            raise serializers.ValidationError("Give one of patron, guest and from_seat.")
        return attrs


class NewRating(Supervised):
    seat = AnySeatField(required=False, help_text="For whoever sits there.")
    visit = serializers.RegexField(
        r"^[\w-]{1,40}-[1-9][0-9]{0,14}\Z",
        required=False,
        help_text="For the whole of a visit that may be over, such as AR1-49.",
    )
    spot = WordField(BETTORS, default=MAIN)
    average_bet = AmountField(help_text="From now on. A visit's first holds from its start.")
    whole_visit = serializers.BooleanField(
        default=False, help_text="It replaces the visit's earlier ones."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("seat" in attrs) == ("visit" in attrs):
            raise serializers.ValidationError("Give either a seat or a visit.")
        return attrs


class NewMarker(Supervised):
    amount = AmountField(least=1)
    patron = serializers.CharField(
        required=False, max_length=LONGEST_SWIPE, help_text="A card number."
    )
    seat = AnySeatField(required=False, help_text="For whoever sits there.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("patron" in attrs) == ("seat" in attrs):
            raise serializers.ValidationError("Give either a patron or a seat.")
        return attrs


@documented("seat_patron", "Say who is on a seat, or free it")
class SeatView(TablePostView):
    roles = frozenset({TABLET, READER, Role.SUPERVISOR})
    serializer_class = Seating
    personal = True

    def write(self, table: str, data: Data, sender: Sender) -> book.Outcome:
        if "since" in data and not self.caller.staff:
            raise Problem(403, "forbidden", "Only a supervisor may seat someone afterwards.")
        act = SeatChanged(
            data["seat"],
            register.holder_of(data["patron"]).pk if data.get("patron") else None,
            data["spot"],
            from_seat=data.get("from_seat"),
            stays=data.get("stays", False),
            chips=money.stored(data["chips"]) if "chips" in data else None,
            since_time=data.get("since"),
        )
        if "guest" in data:
            return seat_guest(table, act, data["guest"], sender)
        return book.enter(table, act, sender)


@documented("rate_patron", "Give a visit's average bet, at a counted table")
class RatingView(SupervisorsView):
    serializer_class = NewRating

    def payload(self, data: Data) -> TablePayload:
        bet = money.stored(data["average_bet"])
        if "seat" in data:
            return PatronRated(data["seat"], bet, data["spot"], data["whole_visit"])
        table, _, seq = data["visit"].rpartition("-")
        if table != self.kwargs["table"]:
            raise Problem(400, "malformed", "visit: That is not one of this table's.")
        return PatronRated(0, bet, visit=int(seq))


@documented("issue_marker", "Lend chips to a patron on a numbered marker")
class MarkerView(SupervisorsView):
    serializer_class = NewMarker
    personal = True

    def write(self, table: str, data: Data, sender: Sender) -> book.Outcome:
        whom = data.get("seat") or register.holder_of(data["patron"])
        return markers.issue(table, whom, data["amount"], sender)

    def more(self, outcome: book.Outcome) -> Data:
        issued = markers.MarkerIssued.of(outcome.record)
        return {"marker": {"number": issued.number, "amount": issued.amount}}
