"""The engine's and the floor's sentences, in the reader's language."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from django.conf import settings
from django.utils.translation import get_language, gettext

from tables.errors import Malformed, Phrase, Refusal
from tables.wording.labels import spot_label
from tables.wording.money import locale, text_money

# Among right-to-left words these would be turned round, unless they are isolated.
_LEFT_TO_RIGHT = re.compile(
    r"""(?<![\w\u2066.,/-])(?:
        [0-9.,]+[ ]→[ ][0-9.,]*[0-9]  # before and after
        | [-+][0-9](?:[0-9.,]*[0-9])?%?  # a signed amount
        | [0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ ][0-9:]{5,8}(?:[-+][0-9:]{5})?)?  # a date
        | [0-9]+[ ]/[ ][0-9]+  # so many of so many
        | (?:10|[2-9AJQK])[♠♥♦♣]  # a card
    )""",
    re.VERBOSE,
)


def message_of(what: Phrase | Exception) -> str:
    if isinstance(what, Malformed) and what.args:
        what = what.args[0]
    phrase = what.phrase if isinstance(what, Refusal) else what
    if not isinstance(phrase, Phrase):
        return str(what)
    values = {k: text_money(v) if isinstance(v, Decimal) else v for k, v in phrase.values.items()}
    values |= {k: message_of(v) for k, v in values.items() if isinstance(v, Malformed)}
    if "spot" in values:
        values["spot"] = spot_label(str(values["spot"]))
    return _translated(phrase.template, get_language()).format(**values)


@lru_cache(maxsize=1024)
def _translated(template: str, language: str | None) -> str:
    """Return a template's translation. It is cached because every card's answer has a prompt."""
    return gettext(template)


def isolated(text: str) -> str:
    """Return a text whose amounts, dates and cards keep their order in a right-to-left language."""
    if locale() not in settings.LANGUAGES_BIDI:
        return text
    return _LEFT_TO_RIGHT.sub("\u2066\\g<0>\u2069", str(text))


def together(parts: Iterable[str]) -> str:
    both = gettext("{first} and {second}")
    first, *rest = [*parts] or [""]
    for second in rest:
        first = both.format(first=first, second=second)
    return first
