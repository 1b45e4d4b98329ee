"""The what-if on a round's page."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.rounds import explaining, timeline
from tables.blackjack import what_if
from tables.blackjack.cards import FACE_DOWN, Card, parse_card
from tables.blackjack.entries import Action
from tables.blackjack.round import Round
from tables.errors import Malformed, Refusal
from tables.pages.fields import AmountField
from tables.records.rounds import RecordedRound
from tables.wording.messages import message_of, together
from tables.wording.money import money, signed
from tables.wording.steps import in_words, place

_CHOICES = {
    "insure": gettext_lazy("insured"),
    "even-money": gettext_lazy("taken even money"),
    "neither": gettext_lazy("taken neither"),
}
_SUPPOSED = {
    "insure": gettext_lazy("seat {seat} had insured"),
    "even-money": gettext_lazy("seat {seat} had taken even money"),
    "neither": gettext_lazy("seat {seat} had taken neither"),
}
_LOST = {
    "insure": gettext_lazy("Seat {seat} could not have insured as it did, so that is left out."),
    "even-money": gettext_lazy("Seat {seat} could not have taken even money, so that is left out."),
}


@dataclass(frozen=True)
class Answer:
    question: str
    results: list[str]
    payouts: list[tuple[str, str]]

    def __str__(self) -> str:
        return " ".join([self.question, *self.results])


class WhatIfForm(forms.Form):
    position = forms.TypedChoiceField(label=gettext_lazy("This card"), coerce=int, required=False)
    card = forms.CharField(
        label=gettext_lazy("had been"),
        required=False,
        max_length=8,
        widget=forms.TextInput({"size": 4}),
    )
    seat = forms.ChoiceField(label=gettext_lazy("This seat"), required=False)
    bet = AmountField(label=gettext_lazy("had bet"), required=False)
    choice = forms.ChoiceField(
        label=gettext_lazy("or had"), choices=[("", "-"), *_CHOICES.items()], required=False
    )

    def __init__(self, dealt: RecordedRound, data: Any) -> None:
        super().__init__(data if any(name in data for name in self.base_fields) else None)
        self.dealt, self.cards = dealt, dict(timeline.cards(dealt))
        self.places = {bet.address: place(bet.seat, bet.spot) for bet in dealt.round.bets}
        seats = {
            address: _("Seat {seat}").format(seat=words) for address, words in self.places.items()
        }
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
                _("Choose a card and say what it was, or a seat and what it did.")
            )
        return data

    def answer(self) -> Answer:
        data, played = self.cleaned_data, self.dealt.round
        suppose, parts, seat = what_if.Suppose({}, {}, {}), [], data["seat"]
        if data["card"]:
            suppose.cards[data["position"]] = data["card"]
            parts.append(
                _("the card ({dealt}) had been {card}").format(
                    dealt=self.cards[data["position"]], card=in_words(data["card"])
                )
            )
        if data["bet"] is not None:
            suppose.bets[seat] = data["bet"]
            parts.append(
                _("seat {seat} had bet {amount}").format(
                    seat=self.places[seat], amount=money(data["bet"])
                )
            )
        if data["choice"]:
            suppose.choices[seat] = None if data["choice"] == "neither" else data["choice"]
            parts.append(str(_SUPPOSED[data["choice"]]).format(seat=self.places[seat]))
        question = _("If {supposed}:").format(supposed=together(parts))
        try:
            round, unused = what_if.outcome(played, suppose)
        except Refusal as refusal:
            none = _("There is no payout to give. {why}").format(why=message_of(refusal))
            return Answer(question, [none], [])
        results = [*_differences(played, round), *_choices(played, round, suppose)]
        if unused:
            left = _("Cards that would not have been dealt: {count}. The rest stay where they lay.")
            results.append(left.format(count=unused))
        return Answer(question, results, explaining.explain_payouts(round))


def _differences(played: Round, supposed: Round) -> Iterator[str]:
    was, paid = what_if.baseline(played), played.nets()
    changed = {seat: net for seat, net in supposed.nets().items() if net != was[seat]}
    for seat, net in changed.items():
        message = _("Seat {seat} would net {net}, not {was}: a difference of {difference}.")
        difference = signed(net - was[seat])
        yield message.format(
            seat=seat, net=signed(net), was=signed(was[seat]), difference=difference
        )
    if not changed:
        yield _("Every seat would net the same.")
    for seat, net in paid.items():
        if net != was[seat]:
            message = _("This leaves out the ruling by which seat {seat} really netted {net}.")
            yield message.format(seat=seat, net=signed(net))


def _choices(played: Round, supposed: Round, suppose: what_if.Suppose) -> Iterator[str]:
    for choice in what_if.lost_choices(played, supposed, suppose):
        yield str(_LOST[choice.name]).format(seat=place(choice.seat or 0, choice.spot))
    offer = Action("close-insurance")
    if offer in supposed.entries and offer not in played.entries and not suppose.choices:
        yield _("Insurance would have been offered. This supposes that nobody took it.")
