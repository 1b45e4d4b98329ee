"""Every house rule as a form field, in plain language."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.admin import pay_table_form, pay_table_odds
from tables.admin.limits import new_warnings
from tables.admin.rule_fields import TotalsField, choice, flag, rank_ticks, ticks
from tables.admin.waiting import codes_of
from tables.blackjack.cards import RANKS, VALUES
from tables.blackjack.presets import preset
from tables.blackjack.rule_values import MOST_REMOVED, PEEK_CARDS, TIE_TOTALS, read_rule
from tables.blackjack.rules import RULE_NAMES, UNWRITTEN, Contradiction, Rules
from tables.edges import store
from tables.errors import Malformed
from tables.models import House, RuleSet
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.records.rule_sets import stored_rules
from tables.wording import pay_lines
from tables.wording.changes import change_in_words, in_words
from tables.wording.messages import isolated, message_of
from tables.wording.money import money, percent, stored

# The editor folds these away, unless the rule set has one of them.
LESS_COMMON = (
    "removed_ranks",
    "must_hit_to",
    "double_cards",
    "rescue",
    "surrender_against",
    "free_doubles",
    "free_splits",
    "dealer_22_pushes",
    "blackjack_always_wins",
)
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
    _("Less common rules"): LESS_COMMON,
    _("More than one bet on a seat"): ("bettors_per_seat", "tip_bets", "side_bets"),
}
# The rules that are typed as free text, and what to say if one cannot be read.
_EXAMPLES = {
    "reshuffle_after": _("Write a share of the shoe, such as 3/4."),
    "blackjack_pays": _("Write odds, such as 3:2 or 6:5."),
    "smallest_chip": _("A chip is worth more than 0."),
    "double_on": _("Write any, or totals such as 9, 10, 11."),
    "free_doubles": _("Write totals from 4 to 20, such as 9, 10, 11, or leave it empty."),
}
_PEEK_CARDS = dict(zip(PEEK_CARDS, (_("An ace"), _("A ten")), strict=True))


class RuleSetForm(forms.ModelForm[RuleSet]):
    decks = forms.IntegerField(label=_("Decks"), min_value=1, max_value=8)
    hole_card = choice(
        "hole_card",
        _("Hole card"),
        _("None: the dealer draws after the players"),
        _("Dealt after the up card"),
        _("Dealt before the up card"),
    )
    peek = ticks(
        _("Peek under"), _PEEK_CARDS, _("The dealer checks for blackjack under these up cards.")
    )
    second_card_after_insurance = flag(
        _("Under an ace, the dealer's second card comes before the players act"),
        _("It comes face up, straight after insurance. Only for a game with no hole card."),
    )
    reshuffle_after = forms.CharField(
        label=_("Reshuffle after"), help_text=_("The share of the shoe that is dealt, such as 3/4.")
    )
    dealer_hits_soft_17 = flag(_("The dealer draws on soft 17"))
    dealer_wins_ties = ticks(
        _("Dealer wins ties at"), {total: total for total in TIE_TOTALS}, _("Other ties push."), int
    )
    dealer_blackjack_takes = choice(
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
    triple_seven_wins = flag(_("7-7-7 wins at once"), _("It pays 1:1 on an unsplit hand."))
    smallest_chip = AmountField(
        label=_("Smallest chip"), help_text=_("Every stake and payout is whole chips of this.")
    )
    rounding = choice("rounding", _("Round payouts"), _("Down to a chip"), _("Up to a chip"))
    insurance = choice(
        "insurance",
        _("Insurance"),
        _("Not offered"),
        _("Exactly half the bet"),
        _("Up to half the bet"),
    )
    even_money = flag(_("Even money"), _("A blackjack may take 1:1 at once against an ace."))
    surrender = choice(
        "surrender",
        _("Surrender"),
        _("Not offered"),
        _("Late: a dealer blackjack takes the whole bet"),
        _("Early: half comes back whatever the dealer has"),
    )
    hit_soft_21 = flag(_("A soft 21 may hit"), _("Unless it is a blackjack."))
    double_on = TotalsField(label=_("Double on"), help_text=_EXAMPLES["double_on"])
    double_ace_as_one = flag(
        _("An ace counts 1 in a doubled hand"), _("It then qualifies as 1 too.")
    )
    double_for_less = flag(_("A double may be for less than the bet"))
    double_after_split = flag(_("A split hand may double"))
    double_split_ten_ace = flag(_("A split ten that draws an ace may double as 11"))
    max_hands = forms.IntegerField(
        label=_("Most hands on a seat"),
        min_value=1,
        max_value=8,
        help_text=_("1 means no splitting."),
    )
    split_by = choice(
        "split_by", _("A pair is"), _("Equal value, such as K and 10"), _("Equal rank")
    )
    split_deal = choice(
        "split_deal", _("Second cards after a split"), _("Both at once"), _("Each in its turn")
    )
    resplit_aces = flag(_("Split aces may split again"))
    hit_split_aces = flag(_("Split aces may hit and double"))
    split_21_pushes_blackjack = flag(
        _("A two-card 21 after a split pushes with a dealer blackjack")
    )
    removed_ranks = rank_ticks(
        _("The decks lack"), RANKS, _("Without the 10s, a deck has 48 cards.")
    )
    must_hit_to = forms.IntegerField(
        label=_("A hand must hit up to"),
        min_value=0,
        max_value=20,
        help_text=_("0 means that a hand may always stand."),
    )
    double_cards = forms.ChoiceField(
        label=_("Most cards in a hand that doubles"),
        choices=[("2", "2"), ("any", _("Any number")), *((str(n), str(n)) for n in range(3, 21))],
    )
    rescue = flag(
        _("A doubled hand may surrender"),
        _("This is a rescue: the player takes the double back, and loses the bet."),
    )
    surrender_against = rank_ticks(
        _("Surrender against"), VALUES, _("The up cards against which surrender is offered.")
    )
    free_doubles = TotalsField(
        label=_("Free doubles on"),
        required=False,
        help_text=_("The house stakes the double on two cards with no ace that make these totals."),
    )
    free_splits = rank_ticks(
        _("Free splits of"), VALUES, _("The house stakes the new hand when these pairs split.")
    )
    dealer_22_pushes = flag(_("A dealer's 22 pushes"))
    blackjack_always_wins = flag(_("A blackjack always wins"), _("Even against the dealer's."))
    bettors_per_seat = forms.IntegerField(
        label=_("Bettors on a seat"),
        min_value=1,
        max_value=3,
        help_text=_("1 means no bets behind."),
    )
    tip_bets = flag(_("Tip bets"), _("A player may place a bet for the dealer."))
    side_bets = ticks(_("Side bets"), pay_table_form.GAMES, _("Each pays by its table below."))
    pay_tables = forms.CharField(required=False, widget=forms.HiddenInput)
    imported_as = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = RuleSet
        fields = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data, decimals = self.instance.data, House.current().decimals
        start = stored_rules(data, decimals) if data else preset("classic-peek", decimals)
        self.initial = {**answers(start), **self.initial}

    def has_less_common_rules(self) -> bool:
        usual = UNWRITTEN | {
            "surrender_against": [*VALUES],
            "free_doubles": "",
            "double_cards": "2",
        }
        return any(self.fields[n].has_changed(usual[n], self[n].value()) for n in LESS_COMMON)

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

    def clean_removed_ranks(self) -> list[str]:
        ranks: list[str] = self.cleaned_data["removed_ranks"]
        if len(ranks) > MOST_REMOVED:
            message = gettext("The decks may lack {count} ranks at most.")
            raise forms.ValidationError(message.format(count=MOST_REMOVED))
        return ranks

    def clean_surrender_against(self) -> list[str] | str:
        values: list[str] = self.cleaned_data["surrender_against"]
        return "any" if set(values) == set(VALUES) else values

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in _EXAMPLES.keys() & self.cleaned_data.keys():
            try:
                read_rule(name, self.cleaned_data[name], House.current().decimals)
            except Malformed:
                self.add_error(name, _EXAMPLES[name])
        if not self.errors:
            values = self.cleaned_data | self._pay_tables()
            data = {name: values[name] for name in RULE_NAMES if name in values}
            try:
                self.rules = Rules.parse(data, House.current().decimals)
            except Contradiction as error:
                first, second = map(self._as_set, error.rules)
                message = gettext("“{first}” cannot go with “{second}”. Change one of them.")
                raise forms.ValidationError(message.format(first=first, second=second)) from None
            except Malformed as error:
                raise forms.ValidationError(message_of(error)) from None
            self._check()
        return self.cleaned_data

    def _as_set(self, rule: str) -> str:
        """Return a rule as the page shows it, with what is chosen for it."""
        if rule == "bonuses":
            return gettext("Bonuses")
        field, value = self.fields[rule], self.cleaned_data[rule]
        if value is True:
            return str(field.label)
        return f"{field.label}: {in_words(value, getattr(field, 'choices', None))}"

    def _pay_tables(self) -> dict[str, Any]:
        return pay_table_form.as_rules(pay_table_form.sheets_in(self.cleaned_data["pay_tables"]))

    def _check(self) -> None:
        if never := list(pay_table_odds.lines_that_never_pay(self.rules)):
            raise forms.ValidationError(never)
        confirm(self, self._warnings())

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
            old, new = listed(was), listed(self.rules)
            for label in old | new:
                if old.get(label) != new.get(label):
                    yield change_in_words(label, old.get(label, "-"), new.get(label, "-"))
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
        known = pay_table_odds.favouring_the_player(was) if was else []
        losing = pay_table_odds.favouring_the_player(self.rules)
        yield from (str(edge) for edge in losing if edge not in known)
        yield from islice(chain.from_iterable(new_warnings(t, t, self.rules) for t in tables), 10)


class _Unsaved(RuleSetForm):
    def _check(self) -> None:
        pass


class _WithoutPayTables(_Unsaved):
    def _pay_tables(self) -> dict[str, Any]:
        return {}


def typed(values: QueryDict, *, pay_tables: bool = True) -> Rules | None:
    """Return the rules that are typed in the editor, or None if they are not valid yet."""
    form = (_Unsaved if pay_tables else _WithoutPayTables)(values)
    del form.fields["name"]
    return form.rules if form.is_valid() else None


def first_fault(values: QueryDict) -> str:
    """Return what is wrong with the rules that are typed in the editor, if anything."""
    form = _Unsaved(values)
    del form.fields["name"]
    for name, (fault, *_more) in form.errors.items():
        return f"{form[name].label}: {fault}" if name in form.fields else str(fault)
    return ""


def answers(rules: Rules) -> dict[str, Any]:
    """Return the value of each of the form's fields for these rules."""
    against = rules.surrender_against
    return rules.as_data(every_rule=True) | {
        "smallest_chip": rules.smallest_chip,
        "double_cards": str(rules.double_cards),
        "surrender_against": list(VALUES if against == "any" else against),
        "pay_tables": pay_table_form.written(rules),
    }


def listed(rules: Rules, *, in_brief: bool = False) -> dict[str, str]:
    """Return each rule and each line of the pay tables, in the form's own words.

    A brief list leaves out the less common rules that the rule set has no use for.
    """
    values, used = answers(rules) | {"smallest_chip": money(rules.smallest_chip)}, rules.as_data()
    words = {}
    for name in chain.from_iterable(GROUPS.values()):
        field = RuleSetForm.declared_fields[name]
        if name in used or not in_brief:
            words[str(field.label)] = in_words(values[name], getattr(field, "choices", None))
    return words | pay_lines.every_line(rules)
