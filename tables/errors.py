"""The two errors that people are shown: input that cannot be read, and an act that is not allowed.

The engine raises subclasses of these, so catching one of them catches the engine's too.
"""

from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, Self


class Phrase:
    """A sentence kept apart from its values, so that it can be translated when it is shown."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class Malformed(Exception):
    """Input that cannot be read, such as a request, a file or an amount. The API answers 400."""


class Refusal(Exception):
    """A well-formed request that is not allowed now. It has a stable code for programs."""

    def __init__(self, code: str, template: str, **values: object) -> None:
        self.code = code
        self.phrase = Phrase(template, **values)

    def __str__(self) -> str:
        return str(self.phrase)

    def as_data(self) -> dict[str, object]:
        """Return the stored form: the English text, and the parts from which it is translated."""
        values = self.phrase.values
        amounts = {name: str(value) for name, value in values.items() if isinstance(value, Decimal)}
        parts = {
            "template": self.phrase.template,
            "values": values | amounts,
            "amounts": [*amounts],
        }
        return {"code": self.code, "detail": str(self)} | ({"phrase": parts} if values else {})

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        parts = data.get("phrase") or {"template": data["detail"], "values": {}, "amounts": []}
        amounts = {name: Decimal(str(parts["values"][name])) for name in parts["amounts"]}
        return cls(data["code"], parts["template"], **parts["values"] | amounts)


def quoted(value: object) -> str:
    """Return someone's input in quotes, made short and printable enough for a message."""
    text = repr(value if isinstance(value, str) else str(value))
    return text if len(text) <= 40 else f"{text[:36]}...{text[-1]}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that was probably meant, or None if none is near."""
    return next(iter(get_close_matches(word[:60], list(known), n=1, cutoff=0.7)), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the nearest known word, or "" if none is near."""
    near = nearest(word, known)
    return f" Did you mean '{near}'?" if near else ""
