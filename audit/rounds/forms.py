"""Finding a round from what a player remembers."""

from datetime import UTC, datetime, timedelta
from typing import Any, cast

from django import forms
from django.db.models import BigIntegerField, Func, Q, QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from audit.core.visible_staff import DealerField
from audit.models import Dispute, Round, Shift, Stake
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import SPOTS, format_address
from tables.models import House, Patron, RuleSet, TableScope
from tables.models.card_numbers import LONGEST_SWIPE
from tables.pages.fields import AmountField, DayField, table_field
from tables.wording.labels import HAPPENINGS

PAGE = 100
_ANY = [("", gettext_lazy("Any"))]
_LAST = "(%(expressions)s)[cardinality(%(expressions)s)]"
_SEATS = range(1, SEATS + 1)


def dealer_field() -> DealerField:
    return DealerField(label=gettext_lazy("Dealer"), coerce=int, required=False)


def patron_with(card: str) -> Patron | None:
    if card and not Patron.with_card(card):
        raise forms.ValidationError(gettext_lazy("No patron has that card number."))
    return Patron.with_card(card)


def _spots() -> set[str]:
    """Return every spot that a seat of this house can have had."""
    own = RuleSet.objects.values_list("data__own_side_bets", flat=True)
    return {*SPOTS, *(spot for bets in own for spot in bets or ())}


class RoundSearch(forms.Form):
    table = table_field(TableScope())
    day = DayField(label=gettext_lazy("Gaming day"), required=False)
    last = DayField(label=gettext_lazy("Until"), required=False)
    time = forms.TimeField(
        label=gettext_lazy("Around"), required=False, widget=forms.TimeInput(attrs={"type": "time"})
    )
    minutes = forms.TypedChoiceField(
        label=gettext_lazy("Give or take"),
        choices=[
            (n, format_lazy(gettext_lazy("{count} minutes"), count=n)) for n in (60, 5, 15, 30, 120)
        ],
        coerce=int,
        required=False,
    )
    seat = forms.TypedChoiceField(
        label=gettext_lazy("Seat"),
        choices=_ANY + [(str(n), str(n)) for n in _SEATS],
        coerce=int,
        required=False,
    )
    stake = AmountField(label=gettext_lazy("Bet"), required=False)
    least_bet = AmountField(label=gettext_lazy("A bet of at least"), required=False)
    least_win = AmountField(label=gettext_lazy("Players won at least"), required=False)
    least_loss = AmountField(label=gettext_lazy("The house won at least"), required=False)
    dealer = dealer_field()
    happened = forms.ChoiceField(
        label=gettext_lazy("With"),
        choices=[
            ("", gettext_lazy("Anything")),
            *HAPPENINGS.items(),
            ("dispute", gettext_lazy("Dispute")),
        ],
        required=False,
    )
    patron = forms.CharField(
        label=gettext_lazy("Card number"), required=False, max_length=LONGEST_SWIPE
    )
    round = forms.CharField(label=gettext_lazy("Round id"), required=False, max_length=40)
    shift = forms.IntegerField(
        label=gettext_lazy("Shift"), required=False, min_value=1, max_value=2**53
    )
    before = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def __init__(self, asked: Any, scope: TableScope) -> None:
        super().__init__(asked)
        self.fields["table"] = table_field(scope)
        cast(DealerField, self.fields["dealer"]).offer(scope)

    def clean_patron(self) -> Patron | None:
        return patron_with(self.cleaned_data["patron"])

    def rounds(self) -> QuerySet[Round]:
        data = self.cleaned_data
        seat, stake = data["seat"], data["stake"]
        bets = seat and stake and [f"{format_address(seat, spot)}:{stake}" for spot in _spots()]
        wanted = {
            "id": data["round"].upper(),
            "table": data["table"] and data["table"].code,
            "shift": data["shift"],
            "began__lt": data["before"],
            "dealers__contains": data["dealer"] and [data["dealer"]],
            "seats__contains": seat and [seat],
            "amounts__contains": stake and [stake],
            "largest__gte": data["least_bet"],
            "hand_win__lte": data["least_win"] and -data["least_win"],
            "hand_win__gte": data["least_loss"],
            "bets__overlap": bets,
        }
        last = Func("amounts", template=_LAST, output_field=BigIntegerField())  # they are in order
        rounds = Round.objects.alias(largest=last)
        rounds = rounds.filter(self._when(), **{k: v for k, v in wanted.items() if v})
        if data["patron"]:
            stakes = Stake.objects.filter(visit__patron__in=data["patron"].ids)
            rounds = rounds.filter(id__in=stakes.values("round"))
        if data["happened"] == "dispute":
            return rounds.filter(id__in=Dispute.objects.values("round"))
        return rounds.filter(happened__contains=[data["happened"]]) if data["happened"] else rounds

    def _when(self) -> Q:
        day, time, house = self.cleaned_data["day"], self.cleaned_data["time"], House.current()
        if time is None:
            last = self.cleaned_data["last"] or day
            shifts = Shift.objects.filter(gaming_day__range=(day or last, last)) if last else None
            return Q() if shifts is None else Q(shift__in=shifts.values("id"))
        now, margin = timezone.now(), timedelta(minutes=self.cleaned_data["minutes"] or 60)
        # A time before the day's start is in the night after it.
        date = (day or house.gaming_day(now)) + timedelta(days=time < house.day_starts)
        moment = datetime.combine(date, time, house.zone)
        if day is None and moment - margin > now:  # with no day, the last time that it was so late
            moment -= timedelta(days=1)
        # On the night that the clocks go back, an hour happens twice.
        first, second = sorted(moment.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
        return Q(began__range=(first - margin, second + margin))
