"""The bodies that a table accepts."""

from typing import Any

from rest_framework import serializers

from tables.api.fields import (
    AmountField,
    CardField,
    CardOrCutField,
    DigitsField,
    IdField,
    MomentField,
    SeatField,
    ShortListField,
    SpotField,
    StaffNumberField,
    Strict,
    WordField,
)
from tables.blackjack.entries import ACTIONS, DECISIONS, PRICED_ACTIONS, SEATED_ACTIONS
from tables.blackjack.line_values import MOST_SIDE_BETS
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import MAIN, SPOTS, format_address


class Position(Strict):
    shift = IdField(required=False, allow_null=True)
    round = serializers.CharField(max_length=40, allow_null=True)
    step = serializers.IntegerField(min_value=0, max_value=10**6)


class Post(Strict):
    """What any POST may carry."""

    at = Position(required=False, help_text="At a table, refuse this if play is anywhere else.")
    device_time = MomentField(required=False, help_text="When it happened, by the device's clock.")


class TablePost(Post):
    """What any POST at a table may carry."""

    ahead = serializers.BooleanField(
        required=False, help_text="It came before any card of the reader's that waits."
    )


class Approval(Strict):
    number = StaffNumberField(required=False, help_text="A supervisor's staff number.")
    pin = DigitsField(required=False)
    ask = serializers.BooleanField(required=False, help_text="Call a supervisor to approve it.")
    call = serializers.IntegerField(required=False, min_value=1, help_text="An approved call.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if set(attrs) not in ({"number", "pin"}, {"call"}) and attrs != {"ask": True}:
            raise serializers.ValidationError("Give a number and a pin, or ask, or a call.")
        return attrs


class Approvable(TablePost):
    approval = Approval(required=False)
    reason = serializers.CharField(required=False, max_length=500)


class Bet(Strict):
    seat = SeatField()
    amount = AmountField()
    spot = SpotField(default=MAIN)


class BetsField(ShortListField):
    def __init__(self, **options: Any) -> None:
        most = SEATS * (len(SPOTS) + MOST_SIDE_BETS)
        super().__init__(child=Bet(), min_length=1, max_length=most, **options)

    def to_internal_value(self, data: Any) -> list[dict[str, Any]]:
        bets: list[dict[str, Any]] = super().to_internal_value(data)
        seats = [format_address(bet["seat"], bet["spot"]) for bet in bets]
        for seat in seats:
            if seats.count(seat) > 1:
                raise serializers.ValidationError(f"Seat {seat} is given twice.")
        return bets


class NewShoe(TablePost):
    new_cards = serializers.BooleanField(
        required=False, help_text="The table's cards were changed for another set."
    )


class NewRound(Approvable):
    bets = BetsField()
    confirms_hits = serializers.BooleanField(
        required=False, help_text="Where a decision could come, a reader's card waits to be dealt."
    )


class Card(TablePost):
    card = CardOrCutField(
        required=False, help_text="A rank and perhaps a suit, ?? for a face-down card, or cut."
    )
    code = serializers.CharField(required=False, max_length=200, help_text="A reader's own code.")
    repeat = serializers.BooleanField(
        required=False, help_text="The reader gave it again sooner than a hand can draw a card."
    )
    again = serializers.BooleanField(
        required=False, help_text="It is a second card of the rank that the reader has just given."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("card" in attrs) == ("code" in attrs):
            raise serializers.ValidationError("Give either a card or a reader's code.")
        return attrs


class Action(Approvable):
    action = WordField(ACTIONS)
    seat = SeatField(
        required=False,
        help_text="Needed for insure, even-money and decline. With a decision, it must be in turn.",
    )
    amount = AmountField(required=False, help_text="For insure and double. Default: in full.")
    spot = SpotField(required=False, help_text="Whose choice it is. Default: main.")
    card = CardField(required=False, help_text="For suit: a seat's card, or else the dealer's.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        name = attrs["action"]
        if name in SEATED_ACTIONS and "seat" not in attrs:
            raise serializers.ValidationError({"seat": f"{name} needs a seat."})
        if name not in (*SEATED_ACTIONS, *DECISIONS, "suit") and "seat" in attrs:
            raise serializers.ValidationError({"seat": f"{name} takes no seat."})
        if name not in PRICED_ACTIONS and "amount" in attrs:
            raise serializers.ValidationError({"amount": f"{name} takes no amount."})
        if name not in SEATED_ACTIONS and "spot" in attrs:
            raise serializers.ValidationError({"spot": f"{name} takes no spot."})
        if name != "suit" and "card" in attrs:
            raise serializers.ValidationError({"card": f"{name} takes no card."})
        if name == "suit" and getattr(attrs.get("card"), "suit", "?") in ("", "?"):
            raise serializers.ValidationError({"card": "suit needs a card with its suit."})
        return attrs


class Credentials(Strict):
    number = StaffNumberField(help_text="The staff number.")
    pin = DigitsField()


class SignIn(TablePost, Credentials):
    pin = DigitsField(required=False, help_text="It may be left out only if `offline` is true.")
    offline = serializers.BooleanField(
        required=False,
        help_text="It was typed during an outage. If its PIN fails, it goes up for review.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "pin" not in attrs and not attrs.get("offline"):
            raise serializers.ValidationError(
                {"pin": self.fields["pin"].error_messages["required"]}
            )
        return attrs
