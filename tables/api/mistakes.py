"""Putting mistakes right: corrections, rulings, a reader's stray cards, and calls for approval."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tables.api import requests
from tables.api.answer_types import PreviewAnswer, ReadingAnswer
from tables.api.base import ApiView, Serving
from tables.api.callers import TABLET
from tables.api.fields import (
    AmountField,
    CardField,
    IdField,
    NetField,
    SeatField,
    ShortListField,
    SpotField,
    Strict,
    WordField,
)
from tables.api.posting import ApprovableView, AuthorizedView, TablePostView, documented
from tables.api.round_answers import past_round_answer
from tables.api.schema import Shaped, problems
from tables.blackjack.entries import Ruling
from tables.blackjack.notation import FORMS, format_step, parse_entry, parse_step
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import Bet
from tables.errors import Malformed
from tables.floor import states
from tables.floor.approvals import CallAnswered
from tables.floor.cards.fates import FATES, StraySettled
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes import previews
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.mistakes.disagreements import ForecastDisagreed, ShownNet
from tables.floor.mistakes.rulings import RulingMade
from tables.models import House, Role
from tables.records.envelope import Data
from tables.wording.money import stored

CORRECTIONS = ("replace", "redeal", "insert", "delete", "bet", "bets")
RULINGS = (*(name for name, form in FORMS.items() if form.type is Ruling), "accept-bet")
_PARTS = ("seat", "spot", "position", "entry", "amount", "card", "nets", "bets")


def _in_notation(name: str, data: Data) -> str:
    """Return a correction or a ruling in the notation. Raise Malformed for the wrong parts."""
    form, decimals = FORMS[name], House.current().decimals
    parts = {part: data[part] for part in _PARTS if part in data}
    if extra := set(parts) - {form.address, form.value, "spot" * form.spots}:
        raise Malformed(f"{name} takes no {min(extra)}.")
    for part in (form.address, None if form.optional else form.value):
        if part and part not in parts:
            raise Malformed(f"{name} needs its {part}.")
    if "entry" in parts:
        parts["entry"] = parse_entry(parts["entry"], decimals)
    if "nets" in parts:
        parts["nets"] = tuple((each["seat"], each["net"]) for each in parts["nets"])
    if "bets" in parts:
        parts["bets"] = tuple(Bet(**bet) for bet in parts["bets"])
    step = form.type(name, **parts)
    # Read back, so that the trail holds the one spelling and nothing that it could not replay.
    return format_step(parse_step(format_step(step, decimals), decimals), decimals)


class OfRound(requests.Approvable):
    round = serializers.CharField(
        required=False,
        max_length=40,
        help_text="Default: the latest. Until that has a card, the one before may be named.",
    )


class Correction(OfRound):
    correction = WordField(CORRECTIONS)
    position = serializers.IntegerField(
        required=False, min_value=1, max_value=999, help_text="Among the round's entries, from 1."
    )
    entry = serializers.CharField(required=False, max_length=200, help_text="Such as 8h or stand.")
    seat = SeatField(required=False)
    spot = SpotField(required=False)
    amount = AmountField(required=False, help_text="The true bet, or 0 if there was none.")
    bets = requests.BetsField(required=False, help_text="All the true bets.")


class SeatNet(Strict):
    seat = SeatField()
    net = NetField()


class SupervisorsRuling(OfRound):
    ruling = WordField(RULINGS)
    card = CardField(required=False)
    seat = SeatField(required=False)
    spot = SpotField(required=False, help_text="For accept-bet.")
    amount = NetField(required=False, help_text="The bet, or the net that the seat really got.")
    nets = ShortListField(child=SeatNet(), required=False, min_length=1, max_length=SEATS)


class Disagreement(requests.TablePost):
    round = serializers.CharField(max_length=40)
    shown = ShortListField(
        child=SeatNet(), min_length=1, max_length=SEATS, help_text="What the dealer was shown."
    )

    def validate_shown(self, shown: list[Data]) -> list[Data]:
        if len({each["seat"] for each in shown}) < len(shown):
            raise serializers.ValidationError("A seat is given twice.")
        return shown


class Fate(requests.Approvable):
    fate = WordField(FATES)
    stray = IdField(required=False)
    card = CardField(required=False, help_text="Which card it is, if it could not be read.")
    count = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="With typed, the most to clear."
    )


class CallAnswering(requests.TablePost):
    call = IdField()
    approved = serializers.BooleanField()
    reason = serializers.CharField(required=False, max_length=500)


@documented("undo", "Take back the round's last entry")
class UndoView(ApprovableView):
    serializer_class = OfRound

    def payload(self, data: Data) -> TablePayload:
        return RoundCorrected("undo", data.get("round"))


@documented("correct", "Replace, insert or delete an entry, or change a bet")
class CorrectionView(ApprovableView):
    serializer_class = Correction

    def payload(self, data: Data) -> TablePayload:
        return _corrected(data)


def _corrected(data: Data) -> RoundCorrected:
    return RoundCorrected(_in_notation(data["correction"], data), data.get("round"))


class PreviewView(ApiView):
    serving = Serving.PLAY
    roles = CorrectionView.roles

    @extend_schema(
        operation_id="preview_correction",
        summary="See what a correction would give, without making it",
        request=Correction,
        responses={200: Shaped(PreviewAnswer)} | problems(400, 409, 411, 413, 415),
    )
    def post(self, request: Request, table: str) -> HttpResponse:
        state, act = states.current(table), _corrected(self.validated(Correction))
        readings = [
            ReadingAnswer(
                correction=name,
                round=past_round_answer(round, state.setup.chips) if round else None,
            )
            for name, round in previews.readings(state, act)
        ]
        return Response(PreviewAnswer(readings=readings))


@documented("rule", "Rule on a mistake on the felt")
class RulingView(ApprovableView):
    serializer_class = SupervisorsRuling

    def payload(self, data: Data) -> TablePayload:
        return RulingMade(_in_notation(data["ruling"], data), data.get("round"))


@documented("report_disagreement", "Record that the tablet showed other money than is due")
class DisagreementView(TablePostView):
    serializer_class = Disagreement

    def payload(self, data: Data) -> TablePayload:
        seats = [ShownNet(each["seat"], stored(each["net"])) for each in data["shown"]]
        return ForecastDisagreed(data["round"], seats)


@documented("settle_stray", "Say what became of a reader's card that holds the table")
class FateView(ApprovableView):
    serializer_class = Fate

    def payload(self, data: Data) -> TablePayload:
        card = str(data["card"]) if "card" in data else None
        return StraySettled(data["fate"], data.get("stray"), card, data.get("count"))


@documented("answer_call", "Approve or decline a dealer's call")
class AnswerView(AuthorizedView):
    roles = frozenset({Role.SUPERVISOR, TABLET})  # a tablet withdraws its call by declining it
    serializer_class = CallAnswering

    def authorized(self, sender: Sender, data: Data) -> Sender:
        return sender

    def payload(self, data: Data) -> TablePayload:
        return CallAnswered(data["call"], data["approved"])
