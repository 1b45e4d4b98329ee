"""The fields of the side bets' pay tables, and what each would leave the house."""

from fractions import Fraction
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tables.blackjack.presets import preset
from tables.blackjack.rule_values import PAY_TABLES, read_odds
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import BUILT_IN, USUAL_PAYS
from tables.errors import Malformed
from tables.odds.side_bets import house_edge
from tables.wording.labels import LINES, SPOTS
from tables.wording.messages import isolated
from tables.wording.money import decimal_mark


class OddsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        try:
            return "{}:{}".format(*read_odds(super().to_python(value)))
        except Malformed:
            raise forms.ValidationError(_("Give odds such as 25:1 or 5:2.")) from None


def line_fields() -> dict[str, forms.Field]:
    size = forms.TextInput({"size": 8})
    return {line: OddsField(label=capfirst(words), widget=size) for line, words in LINES.items()}


def spread(rules: dict[str, Any]) -> dict[str, Any]:
    """Return a rule set's data with a key of its own for each line of its pay tables."""
    return rules | {line: odds for n in PAY_TABLES.values() for line, odds in rules[n].items()}


def gathered(values: dict[str, Any]) -> dict[str, Any]:
    """Return the pay tables that the form's separate lines make up."""
    return {name: {line: values[line] for line in USUAL_PAYS[g]} for g, name in PAY_TABLES.items()}


class Edge(NamedTuple):
    spot: str
    edge: Fraction

    @property
    def favours_player(self) -> bool:
        return self.edge < 0

    def __str__(self) -> str:
        share = isolated(f"{float(self.edge):.2%}".replace(".", decimal_mark()))
        message = _("{bet}: house edge {share} (exactly {fraction}).").format(
            bet=SPOTS[self.spot], share=share, fraction=self.edge
        )
        warning = _("This pay table favours the player.")
        return f"{message} {warning}" if self.favours_player else message


def edges(decks: int, game: str, values: Any) -> list[Edge]:
    """Return the edge of each spot of a side bet. Raise Malformed if a line has no odds."""
    pays = tuple((line, read_odds(values.get(line))) for line in USUAL_PAYS[game])
    rules = preset("las-vegas", overrides={"decks": decks})
    return [Edge(bet.spot, house_edge(bet.paying(pays), rules)) for bet in BUILT_IN[game]]


def favouring_the_player(rules: Rules) -> list[Edge]:
    values = spread(rules.as_data())
    offered = (edge for game in rules.side_bets for edge in edges(rules.decks, game, values))
    return [edge for edge in offered if edge.favours_player]
