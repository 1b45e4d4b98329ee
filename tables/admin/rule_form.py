"""Every house rule as a form field, in plain language."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.admin import side_bet_form
from tables.admin.limits import new_warnings
from tables.admin.stale import change_in_words, in_words
from tables.admin.waiting import codes_of
from tables.blackjack.presets import preset
from tables.blackjack.rule_values import CHOICES, PEEK_CARDS, TIE_TOTALS, read_rule
from tables.blackjack.rules import RULE_NAMES, Rules
from tables.blackjack.side_bets import USUAL_PAYS
from tables.edges import store
from tables.errors import Malformed
from tables.models import House, RuleSet
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.records.rule_sets import stored_rules
from tables.wording.labels import SPOTS
from tables.wording.messages import isolated, message_of
from tables.wording.money import money, percent, stored

GROUPS = {
    _("The deal"): ("decks", "hole_card", "peek", "second_card_after_insurance", "reshuffle_after"),
    _("The dealer"): ("dealer_hits_soft_17", "dealer_wins_ties", "dealer_blackjack_takes"),
    _("Payouts"): ("blackjack_pays", "triple_seven_wins", "smallest_chip", "rounding"),
    _("Insurance and surrender"): ("insurance", "even_money", "surrender"),
    _("Hitting and doubling"): (
        "hit_soft_21",
        "double_on",
        "double_ace_as_one",
        "double_for_less",
        "double_after_split",
        "double_split_ten_ace",
    ),
    _("Splitting"): (
        "max_hands",
        "split_by",
        "split_deal",
        "resplit_aces",
        "hit_split_aces",
        "split_21_pushes_blackjack",
    ),
    _("More than one bet on a seat"): ("bettors_per_seat", "tip_bets", "side_bets"),
    _("Pairs pays"): tuple(USUAL_PAYS["pairs"]),
    _("The three-card poker hand pays"): tuple(USUAL_PAYS["poker"]),
    _("Over or under 13 pays"): tuple(USUAL_PAYS["over-under"]),
}
# The rules that are typed as free text, and what to say if one cannot be read.
_EXAMPLES = {
    "reshuffle_after": _("Write a share of the shoe, such as 3/4."),
    "blackjack_pays": _("Write odds, such as 3:2 or 6:5."),
    "smallest_chip": _("A chip is worth more than 0."),
    "double_on": _("Write any, or totals such as 9, 10, 11."),
}
_PEEK_CARDS = dict(zip(PEEK_CARDS, (_("An ace"), _("A ten")), strict=True))
_SIDE_BETS = {"pairs": SPOTS["pairs"], "poker": SPOTS["poker"], "over-under": _("Over or under 13")}


def _flag(label: StrOrPromise, help: StrOrPromise = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=help, required=False)


def _choice(
    name: str, label: StrOrPromise, *meanings: StrOrPromise, help: StrOrPromise = ""
) -> forms.Field:
    choices = list(zip(CHOICES[name], meanings, strict=True))
    return forms.ChoiceField(label=label, choices=choices, help_text=help)


def _ticks(
    label: StrOrPromise, values: dict[Any, Any], help: StrOrPromise, coerce: Any = str
) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=list(values.items()),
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
    decks = forms.IntegerField(label=_("Decks"), min_value=1, max_value=8)
    hole_card = _choice(
        "hole_card",
        _("Hole card"),
        _("None: the dealer draws after the players"),
        _("Dealt after the up card"),
        _("Dealt before the up card"),
    )
    peek = _ticks(
        _("Peek under"), _PEEK_CARDS, _("The dealer checks for blackjack under these up cards.")
    )
    second_card_after_insurance = _flag(
        _("Under an ace, the dealer's second card comes before the players act"),
        _("It comes face up, straight after insurance. Only for a game with no hole card."),
    )
    reshuffle_after = forms.CharField(
        label=_("Reshuffle after"), help_text=_("The share of the shoe that is dealt, such as 3/4.")
    )
    dealer_hits_soft_17 = _flag(_("The dealer draws on soft 17"))
    dealer_wins_ties = _ticks(
        _("Dealer wins ties at"), {total: total for total in TIE_TOTALS}, _("Other ties push."), int
    )
    dealer_blackjack_takes = _choice(
        "dealer_blackjack_takes",
        _("A late dealer blackjack takes"),
        _("Every stake"),
        _("One original bet, bust hands included"),
        _("Bust stakes, and one original bet"),
        help=_("It matters when a seat has doubled or split before the blackjack is found."),
    )
    blackjack_pays = forms.CharField(
        label=_("Blackjack pays"), help_text=_("Odds, such as 3:2 or 6:5.")
    )
    triple_seven_wins = _flag(_("7-7-7 wins at once"), _("It pays 1:1 on an unsplit hand."))
    smallest_chip = AmountField(
        label=_("Smallest chip"), help_text=_("Every stake and payout is whole chips of this.")
    )
    rounding = _choice("rounding", _("Round payouts"), _("Down to a chip"), _("Up to a chip"))
    insurance = _choice(
        "insurance",
        _("Insurance"),
        _("Not offered"),
        _("Exactly half the bet"),
        _("Up to half the bet"),
    )
    even_money = _flag(_("Even money"), _("A blackjack may take 1:1 at once against an ace."))
    surrender = _choice(
        "surrender",
        _("Surrender"),
        _("Not offered"),
        _("Late: a dealer blackjack takes the whole bet"),
        _("Early: half comes back whatever the dealer has"),
    )
    hit_soft_21 = _flag(_("A soft 21 may hit"), _("Unless it is a blackjack."))
    double_on = TotalsField(label=_("Double on"), help_text=_EXAMPLES["double_on"])
    double_ace_as_one = _flag(
        _("An ace counts 1 in a doubled hand"), _("It then qualifies as 1 too.")
    )
    double_for_less = _flag(_("A double may be for less than the bet"))
    double_after_split = _flag(_("A split hand may double"))
    double_split_ten_ace = _flag(_("A split ten that draws an ace may double as 11"))
    max_hands = forms.IntegerField(
        label=_("Most hands on a seat"),
        min_value=1,
        max_value=8,
        help_text=_("1 means no splitting."),
    )
    split_by = _choice(
        "split_by", _("A pair is"), _("Equal value, such as K and 10"), _("Equal rank")
    )
    split_deal = _choice(
        "split_deal", _("Second cards after a split"), _("Both at once"), _("Each in its turn")
    )
    resplit_aces = _flag(_("Split aces may split again"))
    hit_split_aces = _flag(_("Split aces may hit and double"))
    split_21_pushes_blackjack = _flag(
        _("A two-card 21 after a split pushes with a dealer blackjack")
    )
    bettors_per_seat = forms.IntegerField(
        label=_("Bettors on a seat"),
        min_value=1,
        max_value=3,
        help_text=_("1 means no bets behind."),
    )
    tip_bets = _flag(_("Tip bets"), _("A player may place a bet for the dealer."))
    side_bets = _ticks(_("Side bets"), _SIDE_BETS, _("Each pays by its table below."))
    imported_as = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = RuleSet
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data, decimals = self.instance.data, House.current().decimals
        start = stored_rules(data, decimals) if data else preset("classic-peek", decimals)
        self.initial = {**answers(start), **self.initial}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = set(RuleSet.objects.filter(name__iexact=name).values_list("name", flat=True))
        if taken and name not in (self.initial.get("name"), self.data.get("imported_as")):
            raise forms.ValidationError(
                _("Another rule set has this name. Open that one to change it.")
            )
        return name if name in taken else min(taken, default=name)

    def clean_smallest_chip(self) -> str:
        return stored(self.cleaned_data["smallest_chip"])

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in _EXAMPLES.keys() & self.cleaned_data.keys():
            try:
                read_rule(name, self.cleaned_data[name], House.current().decimals)
            except Malformed:
                self.add_error(name, _EXAMPLES[name])
        if not self.errors:
            values = self.cleaned_data | side_bet_form.gathered(self.cleaned_data)
            data = {name: values[name] for name in RULE_NAMES if name in values}
            try:
                self.rules = Rules.parse(data, House.current().decimals)
            except Malformed as error:
                raise forms.ValidationError(message_of(error)) from None
            confirm(self, self._warnings())
        return self.cleaned_data

    def _warnings(self) -> Iterator[str]:
        live = RuleSet.newest().filter(name=self.cleaned_data["name"]).first()
        was = stored_rules(live.data, House.current().decimals) if live else None
        tables = list(live.table_set.select_related("rules")) if live else []
        if live and was and live != self.instance:
            yield gettext(
                "This form was not opened from {rules}, the newest version. "
                "Saving replaces that version. To keep both, give another name."
            ).format(rules=live)
            if tables:
                yield gettext("It is in use at {tables}.").format(tables=codes_of(tables))
            for (label, old), (_label, new) in zip(listed(was), listed(self.rules), strict=True):
                if old != new:
                    yield change_in_words(label, old, new)
        wins, stake = odds = self.rules.blackjack_pays
        if not stake <= wins <= 2 * stake and not (was and was.blackjack_pays == odds):
            hundred = 100 * 10**self.rules.decimals
            yield gettext(
                "At {odds}, a blackjack wins {win} on a bet of {bet}. Most houses pay 3:2 or 6:5."
            ).format(odds=f"{wins}:{stake}", win=money(hundred * wins // stake), bet=money(hundred))
        edge = store.of(self.rules)
        if edge < 0 and not (was and store.of(was) == edge):
            yield gettext(
                "This game favours the player. Under best play the house edge is {edge}."
            ).format(edge=isolated(percent(edge)))
        known = side_bet_form.favouring_the_player(was) if was else []
        losing = side_bet_form.favouring_the_player(self.rules)
        yield from (str(edge) for edge in losing if edge not in known)
        yield from islice(chain.from_iterable(new_warnings(t, t, self.rules) for t in tables), 10)


# Declared, and not added by __init__, since the admin makes its own subclass from GROUPS.
RuleSetForm.declared_fields.update(side_bet_form.line_fields())


class _Unsaved(RuleSetForm):
    def _warnings(self) -> Iterator[str]:
        return iter(())


def typed(values: QueryDict) -> Rules | None:
    """Return the rules that are typed in the editor, or None if they are not valid yet."""
    form = _Unsaved(values)
    del form.fields["name"]
    return form.rules if form.is_valid() else None


def answers(rules: Rules) -> dict[str, Any]:
    """Return the value of each of the form's fields for these rules."""
    return side_bet_form.spread(rules.as_data()) | {"smallest_chip": rules.smallest_chip}


def listed(rules: Rules) -> Iterator[tuple[str, str]]:
    """Yield each rule's label and value, in the form's own words."""
    values = answers(rules) | {"smallest_chip": money(rules.smallest_chip)}
    for name in chain.from_iterable(GROUPS.values()):
        field = RuleSetForm.declared_fields[name]
        yield str(field.label), in_words(values[name], getattr(field, "choices", None))
