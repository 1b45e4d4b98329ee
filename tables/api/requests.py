"""The bodies that a table accepts."""

from typing import Any

from rest_framework import serializers

from tables.api.fields import (
    AmountField,
    CardField,
    DigitsField,
    MomentField,
    SeatField,
    Strict,
    WordField,
)
from tables.blackjack.entries import ACTIONS, DECISIONS, PRICED_ACTIONS, SEATED_ACTIONS
from tables.blackjack.rules import SEATS


class Position(Strict):
    round = serializers.CharField(max_length=40, allow_null=True)
    step = serializers.IntegerField(min_value=0, max_value=10**6)


class Entry(Strict):
    at = Position(required=False, help_text="Refuse this entry if play is anywhere else.")
    device_time = MomentField(required=False, help_text="When it happened, by the device's clock.")


class Bet(Strict):
    seat = SeatField()
    amount = AmountField()


class NewRound(Entry):
    bets = serializers.ListField(child=Bet(), min_length=1, max_length=SEATS)

    def validate_bets(self, bets: list[dict[str, Any]]) -> list[dict[str, Any]]:
        seats = [bet["seat"] for bet in bets]
        for seat in seats:
            if seats.count(seat) > 1:
                raise serializers.ValidationError(f"Seat {seat} is given twice.")
        return bets


class Card(Entry):
    card = CardField(help_text="A rank and perhaps a suit, or ?? for a face-down hole card.")


class Action(Entry):
    action = WordField(ACTIONS)
    seat = SeatField(
        required=False,
        help_text="Needed for insure and even-money. With a decision, the seat must be in turn.",
    )
    amount = AmountField(required=False, help_text="For insure and double. Default: in full.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        name = attrs["action"]
        if name in SEATED_ACTIONS and "seat" not in attrs:
            raise serializers.ValidationError({"seat": f"{name} needs a seat."})
        if name not in SEATED_ACTIONS + DECISIONS and "seat" in attrs:
            raise serializers.ValidationError({"seat": f"{name} takes no seat."})
        if name not in PRICED_ACTIONS and "amount" in attrs:
            raise serializers.ValidationError({"amount": f"{name} takes no amount."})
        return attrs


class SignIn(Entry):
    number = DigitsField(help_text="The staff number.")
    pin = DigitsField()
