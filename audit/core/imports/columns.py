"""The columns that a kind of import reads, and recognising them by their headings."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.text import capfirst
from django_stubs_ext import StrOrPromise

from tables.files.cells import cleaned, folded

NOT_READ = "-"


class Column:
    """A column that an import reads. Its headings are lists with commas, the best list first.

    Its label, in each of the languages, belongs to the first list.
    """

    def __init__(self, label: StrOrPromise, *headings: str) -> None:
        self._label, self._headings = label, headings

    @property
    def label(self) -> str:
        return str(capfirst(self._label))

    @cached_property
    def ranks(self) -> dict[str, int]:
        lists = reversed(list(enumerate(self._headings)))
        ranks = {plain(heading): rank for rank, words in lists for heading in phrases(words)}
        ranks.pop("", None)
        return ranks | {plain(label): 0 for label in in_every_language(self._label)}


class Guess(NamedTuple):
    """What one of a file's columns holds. If that is not sure, a person has to say."""

    name: str = NOT_READ
    is_sure: bool = True


def plain(heading: str) -> str:
    """Return what headings are compared by.

    `Cash (EUR)` and `CASH:` both give `cash`. `Card #`, `Card no.` and `CardID` give `cardnumber`.
    """
    text = re.sub(r"(?<=.)#$", "no", folded(cleaned(heading)[:200]))
    text = re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", text)
    return re.sub(r"(?<=..)(number|num|nbr|no|nr|id)+$", "number", text)


def joined(firsts: str, lasts: str) -> str:
    """Return a list of each phrase of one list followed by each of the other."""
    return ", ".join(f"{first} {last}" for first in firsts.split(",") for last in lasts.split(","))


def in_every_language(text: StrOrPromise) -> list[str]:
    found = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.append(str(text))
    return found


def by_headings(columns: Mapping[str, Column], headings: Sequence[str]) -> list[Guess]:
    """Return a guess for each heading. If two fit a column equally well, neither is sure."""
    guesses, words = [Guess()] * len(headings), [plain(heading) for heading in headings]
    for name, column in columns.items():
        ranks = {
            place: column.ranks[word]
            for place, word in enumerate(words)
            if word in column.ranks and guesses[place].name == NOT_READ
        }
        best = [place for place, rank in ranks.items() if rank == min(ranks.values())]
        for place in best:
            guesses[place] = Guess(name, len(best) == 1)
    return guesses


def phrases(listed: str) -> frozenset[str]:
    """Return the folded phrases of a list that has commas between them."""
    return frozenset(folded(phrase.strip()) for phrase in listed.split(","))


def any_word(listed: str) -> re.Pattern[str]:
    """Return a pattern that finds any of these phrases in folded text."""
    either = "|".join(map(re.escape, sorted(phrases(listed), reverse=True)))
    return re.compile(rf"(?<!\w)(?:{either})(?!-?\w)")


TOTAL = any_word(
    "total, totals, subtotal, sub-total, sum, totalt, summa, delsumma, totalsumma, összesen, "
    "részösszeg, végösszeg, مجموع, المجموع, إجمالي, الإجمالي"
)
YES = phrases("yes, y, true, t, 1, x, ja, j, sant, igen, i, igaz, نعم")
NO = phrases("no, n, false, f, 0, nej, falskt, nem, hamis, لا")
