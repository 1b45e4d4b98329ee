"""The two ways to be wrong: text that means nothing, and play that the rules forbid."""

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
    """Input that cannot be read as a card, an amount, an entry or a rule set."""


class Refusal(Exception):
    """A well-formed entry that is not allowed now. It never names a card: that may be hidden."""

    def __init__(self, code: str, template: str, **values: object) -> None:
        self.code = code
        self.phrase = Phrase(template, **values)

    def __str__(self) -> str:
        return str(self.phrase)

    def as_data(self) -> dict[str, object]:
        """In English for whoever reads the trail, and in parts to be said again in any language."""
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
    """Someone's input, made short and printable enough for a message."""
    text = repr(value if isinstance(value, str) else str(value))
    return text if len(text) <= 40 else f"{text[:36]}...{text[-1]}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was probably meant."""
    return next(iter(get_close_matches(word[:60], list(known), n=1, cutoff=0.7)), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known word, or nothing if none is near."""
    near = nearest(word, known)
    return f" Did you mean '{near}'?" if near else ""
