"""The engine's and the floor's sentences, in the reader's language."""

from decimal import Decimal

from django.utils.translation import gettext

from tables.blackjack.refusals import Phrase, Refusal
from tables.money import text_money


def said(what: Phrase | Exception) -> str:
    phrase = what.phrase if isinstance(what, Refusal) else what
    if not isinstance(phrase, Phrase):
        return str(what)
    values = {k: text_money(v) if isinstance(v, Decimal) else v for k, v in phrase.values.items()}
    return gettext(phrase.template).format(**values)
