"""The what-if on a round's page."""

from dataclasses import dataclass
from typing import Any

from django import forms

from audit.rounds import account, explaining
from tables.admin.amounts import AmountField
from tables.blackjack import what_if
from tables.blackjack.cards import FACE_DOWN, Card, parse_card
from tables.blackjack.refusals import Malformed, Refusal
from tables.floor.dealt import Dealt
from tables.floor.wording import in_words, place
from tables.money import money, signed
from tables.speech import said

_CHOICES = {"insure": "insured", "even-money": "taken even money", "neither": "taken neither"}


@dataclass(frozen=True)
class Answer:
    question: str
    results: list[str]
    payouts: list[tuple[str, str]]

    def __str__(self) -> str:
        return " ".join([self.question, *self.results])


class WhatIfForm(forms.Form):
    position = forms.TypedChoiceField(label="This card", coerce=int, required=False)
    card = forms.CharField(
        label="had been", required=False, max_length=8, widget=forms.TextInput({"size": 4})
    )
    seat = forms.ChoiceField(label="This seat", required=False)
    bet = AmountField(label="had bet", required=False)
    choice = forms.ChoiceField(
        label="or had", choices=[("", "-"), *_CHOICES.items()], required=False
    )

    def __init__(self, dealt: Dealt, data: Any) -> None:
        super().__init__(data if any(name in data for name in self.base_fields) else None)
        self.dealt, self.cards = dealt, dict(account.cards(dealt))
        self.places = {bet.address: place(bet.seat, bet.spot) for bet in dealt.round.bets}
        seats = {address: f"Seat {words}" for address, words in self.places.items()}
        for name, choices in (("position", self.cards.items()), ("seat", seats.items())):
            field: Any = self.fields[name]
            field.choices = [("", "-"), *choices]

    def clean_card(self) -> Card | None:
        try:
            card = parse_card(text) if (text := self.cleaned_data["card"]) else None
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
        return None if card is FACE_DOWN else card

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        about_seat = data.get("bet") is not None or bool(data.get("choice"))
        if not self.errors and (
            bool(data["position"]) != bool(data["card"])
            or bool(data["seat"]) != about_seat
            or not (data["card"] or about_seat)
        ):
            raise forms.ValidationError(
                "Choose a card and say what it was, or a seat and what it did."
            )
        return data

    def answer(self) -> Answer:
        data, played = self.cleaned_data, self.dealt.round
        suppose, parts, seat = what_if.Suppose({}, {}, {}), [], data["seat"]
        if data["card"]:
            suppose.cards[data["position"]] = data["card"]
            parts.append(
                f"the card ({self.cards[data['position']]}) had been {in_words(data['card'])}"
            )
        if data["bet"] is not None:
            suppose.bets[seat] = data["bet"]
            parts.append(f"seat {self.places[seat]} had bet {money(data['bet'])}")
        if data["choice"]:
            suppose.choices[seat] = None if data["choice"] == "neither" else data["choice"]
            parts.append(f"seat {self.places[seat]} had {_CHOICES[data['choice']]}")
        question = f"If {' and '.join(parts)}:"
        try:
            round, unused = what_if.outcome(played, suppose)
        except Refusal as refusal:
            return Answer(question, [f"There is no payout to give. {said(refusal)}"], [])
        was = played.nets()
        results = [
            f"Seat {seat} would net {signed(net)}, not {signed(was[seat])}: "
            f"a difference of {signed(net - was[seat])}."
            for seat, net in round.nets().items()
            if net != was[seat]
        ] or ["Every seat would net the same."]
        if unused:
            results.append(
                f"Cards that would not have been dealt: {unused}. The rest stay where they lay."
            )
        return Answer(question, results, explaining.explained(round))
