"""Whom or what evidence is about. It stands apart so that pages can name one without NumPy."""

import json
from typing import NamedTuple, Self


class Who(NamedTuple):
    """A seat with no name is one bettor for one shift. With no parts at all, it is nobody."""

    patron: str | None = None
    dealer: str | None = None
    table: str | None = None
    seat: int | None = None
    shift: str | None = None
    cards: str | None = None  # a set of cards, from which shoe after shoe is dealt

    @property
    def parts(self) -> dict[str, str | int]:
        return {name: part for name, part in self._asdict().items() if part is not None}

    @property
    def key(self) -> str:
        return json.dumps(self.parts, separators=(",", ":"))

    @classmethod
    def of_key(cls, key: str) -> Self:
        return cls(**json.loads(key))

    @property
    def bettor(self) -> Self:
        """Return the bettor of a bettor-and-dealer pair."""
        return self._replace(dealer=None)
