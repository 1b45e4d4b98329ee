"""Matching people's text in any letter case, in the same way on every database.

PostgreSQL's own case rules follow the database's locale: under C they know only A to Z, and under
a Turkish one I is not i. So Python says which letters are alike, and the lookups here take the
places of Django's `iexact`, `icontains`, `istartswith` and `iendswith`.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import Any, ClassVar

from django.db import models

_TURKISH = str.maketrans("İı", "ii")
# Arabic is written with or without its vowel marks and its stretching line, and a text may hold
# marks of direction that nobody sees.
_OPTIONAL = re.compile("[\u0640\u064b-\u0652\u0670\u00ad\u061c\u200b-\u200f\u2066-\u2069]")
_JOINING_HYPHEN = re.compile(r"(?<=\w) - (?=\w)")


def caseless(text: str) -> str:
    """Return the text in the one spelling that all its letter cases share."""
    return unicodedata.normalize("NFC", text).translate(_TURKISH).casefold()


def as_words(text: str) -> str:
    """Return the text with a space around each word, so that `in` finds only whole words.

    A hyphen joins two words into one, as in Berg-Larsson.
    """
    plain = caseless(_OPTIONAL.sub("", unicodedata.normalize("NFKC", text)))
    return f" {' '.join(map(_parted, plain.split()))} "


def _parted(chunk: str) -> str:
    """Put spaces between a word and the punctuation that touches it."""
    runs = groupby(chunk, lambda sign: unicodedata.category(sign)[0] in "LMN")
    parts = [("" if is_word else " ").join(signs) for is_word, signs in runs]
    return _JOINING_HYPHEN.sub("-", " ".join(parts))


@cache
def _capitals() -> dict[str, str]:
    """Return each letter that `caseless` changes, with what it becomes."""
    letters = (sign for sign in map(chr, range(0x1F000)) if sign.casefold() != sign)
    return {letter: caseless(letter) for letter in (*letters, *map(chr, _TURKISH))}


def _respellings(wanted: str) -> dict[str, str]:
    """Return the other ways to write the letters of a caseless text, in the order to undo them."""
    letters = set(wanted)
    alike = {other: small for other, small in _capitals().items() if letters.intersection(small)}
    alike |= {letter: letter for letter in letters}
    apart = {unicodedata.normalize("NFD", letter): small for letter, small in alike.items()}
    longest_first = sorted((alike | apart).items(), key=lambda pair: -len(pair[0]))
    return {other: small for other, small in longest_first if other != small}


class _AnyCase(models.Lookup[str]):
    like: ClassVar[str]
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, found = self.process_lhs(compiler, connection)
        wanted, params = caseless(str(self.rhs)), list(found)
        for pair in _respellings(wanted).items():
            column = f"replace({column}, %s, %s)"
            params += pair
        pattern = self.like.format(connection.ops.prep_for_like_query(wanted))
        return f"{column} LIKE %s", [*params, pattern]


class _Exact(_AnyCase):
    lookup_name, like = "iexact", "{}"


class _Contains(_AnyCase):
    lookup_name, like = "icontains", "%{}%"


class _StartsWith(_AnyCase):
    lookup_name, like = "istartswith", "{}%"


class _EndsWith(_AnyCase):
    lookup_name, like = "iendswith", "%{}"


for _lookup in _AnyCase.__subclasses__():
    models.CharField.register_lookup(_lookup)
    models.TextField.register_lookup(_lookup)
