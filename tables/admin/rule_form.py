"""Every house rule as a form field, in plain language."""

import re
from typing import Any

from django import forms

from tables.admin import side_bet_form
from tables.blackjack.presets import preset
from tables.blackjack.refusals import Malformed
from tables.blackjack.rule_values import CHOICES, PEEK_CARDS, TIE_TOTALS, read_rule
from tables.blackjack.rules import RULE_NAMES, Rules
from tables.blackjack.side_bets import USUAL_PAYS
from tables.models import House, RuleSet
from tables.records.rule_sets import stored_rules

GROUPS = {
    "The deal": ("decks", "hole_card", "peek", "reshuffle_after"),
    "The dealer": ("dealer_hits_soft_17", "dealer_wins_ties", "dealer_blackjack_takes"),
    "Payouts": ("blackjack_pays", "triple_seven_wins", "smallest_chip", "rounding"),
    "Insurance and surrender": ("insurance", "even_money", "surrender"),
    "Doubling": ("double_on", "double_ace_as_one", "double_for_less", "double_after_split"),
    "Splitting": (
        "max_hands",
        "split_by",
        "split_deal",
        "resplit_aces",
        "hit_split_aces",
        "split_21_pushes_blackjack",
    ),
    "More than one bet on a seat": ("bettors_per_seat", "tip_bets", "side_bets"),
    "Pairs pays": tuple(USUAL_PAYS["pairs"]),
    "The three-card poker hand pays": tuple(USUAL_PAYS["poker"]),
    "Over or under 13 pays": tuple(USUAL_PAYS["over-under"]),
}


def _flag(label: str, help: str = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=help, required=False)


def _choice(name: str, label: str, *meanings: str, help: str = "") -> forms.Field:
    choices = list(zip(CHOICES[name], meanings, strict=True))
    return forms.ChoiceField(label=label, choices=choices, help_text=help)


def _ticks(label: str, values: Any, help: str, coerce: Any = str) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=[(value, value) for value in values],
        coerce=coerce,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=help,
    )


class TotalsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        text: str = super().clean(value)
        if span := re.fullmatch(r"([0-9]{1,2}) ?- ?([0-9]{1,2})", text):
            return list(range(int(span[1]), int(span[2]) + 1)) or text
        parts = re.split(r"[\s,;]+", text.strip(" ,;"))
        return (
            [int(p) for p in parts] if all(re.fullmatch("[0-9]{1,2}", p) for p in parts) else text
        )


class RuleSetForm(forms.ModelForm[RuleSet]):
    decks = forms.IntegerField(min_value=1, max_value=8)
    hole_card = _choice(
        "hole_card",
        "Hole card",
        "None: the dealer draws after the players",
        "Dealt after the up card",
        "Dealt before the up card",
    )
    peek = _ticks("Peek under", PEEK_CARDS, "The dealer checks for blackjack under these up cards.")
    reshuffle_after = forms.CharField(help_text="The share of the shoe that is dealt, such as 3/4.")
    dealer_hits_soft_17 = _flag("The dealer draws on soft 17")
    dealer_wins_ties = _ticks("Dealer wins ties at", TIE_TOTALS, "Other ties push.", int)
    dealer_blackjack_takes = _choice(
        "dealer_blackjack_takes",
        "A late dealer blackjack takes",
        "Every stake",
        "One original bet, bust hands included",
        "Bust stakes, and one original bet",
        help="It matters when a seat has doubled or split before the blackjack is found.",
    )
    blackjack_pays = forms.CharField(help_text="Odds, such as 3:2 or 6:5.")
    triple_seven_wins = _flag("7-7-7 wins at once", "It pays 1:1 on an unsplit hand.")
    smallest_chip = forms.CharField(help_text="Every stake and payout is whole chips of this.")
    rounding = _choice("rounding", "Round payouts", "Down to a chip", "Up to a chip")
    insurance = _choice(
        "insurance", "Insurance", "None", "Exactly half the bet", "Up to half the bet"
    )
    even_money = _flag("Even money", "A blackjack may take 1:1 at once against an ace.")
    surrender = _choice(
        "surrender",
        "Surrender",
        "None",
        "Late: a dealer blackjack takes the whole bet",
        "Early: half comes back whatever the dealer has",
    )
    double_on = TotalsField(help_text="Write any, or totals such as 9, 10, 11.")
    double_ace_as_one = _flag("An ace counts 1 in a doubled hand", "It then qualifies as 1 too.")
    double_for_less = _flag("A double may be for less than the bet")
    double_after_split = _flag("A split hand may double")
    max_hands = forms.IntegerField(
        label="Most hands on a seat", min_value=1, max_value=8, help_text="1 means no splitting."
    )
    split_by = _choice("split_by", "A pair is", "Equal value, such as K and 10", "Equal rank")
    split_deal = _choice(
        "split_deal", "Second cards after a split", "Both at once", "Each in its turn"
    )
    resplit_aces = _flag("Split aces may split again")
    hit_split_aces = _flag("Split aces may hit and double")
    split_21_pushes_blackjack = _flag("A two-card 21 after a split pushes with a dealer blackjack")
    bettors_per_seat = forms.IntegerField(
        min_value=1, max_value=3, help_text="1 means no bets behind."
    )
    tip_bets = _flag("Tip bets", "A player may place a bet for the dealer.")
    side_bets = _ticks("Side bets", USUAL_PAYS, "Each pays by its table below.")
    imported_as = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = RuleSet
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored, decimals = self.instance.data, House.current().decimals
        start = stored_rules(stored, decimals) if stored else preset("classic-peek", decimals)
        self.initial = {**side_bet_form.spread(start.as_data()), **self.initial}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        meant = self.initial.get("name"), self.data.get("imported_as")
        if name not in meant and RuleSet.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError(
                "Another rule set has this name. Open that one to change it."
            )
        return name

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in set(RULE_NAMES) & set(self.cleaned_data):
            try:
                read_rule(name, self.cleaned_data[name], House.current().decimals)
            except Malformed as error:
                self.add_error(name, f"This {error}.")
        if not self.errors:
            values = self.cleaned_data | side_bet_form.gathered(self.cleaned_data)
            data = {name: values[name] for name in RULE_NAMES}
            try:
                self.rules = Rules.parse(data, House.current().decimals)
            except Malformed as error:
                raise forms.ValidationError(str(error)) from None
        return self.cleaned_data


# Declared, and not added by __init__, since the admin makes its own subclass from GROUPS.
RuleSetForm.declared_fields.update(side_bet_form.line_fields())
