"""The engine's and the floor's sentences, in the reader's language."""

from decimal import Decimal

from django.utils.translation import gettext, gettext_lazy

from tables.blackjack.refusals import Phrase, Refusal
from tables.money import text_money

SPOTS = {
    "main": gettext_lazy("Main bet"),
    "behind-1": gettext_lazy("Behind 1"),
    "behind-2": gettext_lazy("Behind 2"),
    "tip": gettext_lazy("Tip bet"),
    "pairs": gettext_lazy("Pairs"),
    "poker": gettext_lazy("Poker hand"),
    "over-13": gettext_lazy("Over 13"),
    "under-13": gettext_lazy("Under 13"),
}


def said(what: Phrase | Exception) -> str:
    phrase = what.phrase if isinstance(what, Refusal) else what
    if not isinstance(phrase, Phrase):
        return str(what)
    values = {k: text_money(v) if isinstance(v, Decimal) else v for k, v in phrase.values.items()}
    if "spot" in values:
        values["spot"] = SPOTS[str(values["spot"])]
    return gettext(phrase.template).format(**values)
