"""A rule set in the form that the trail holds."""

from typing import NamedTuple, Self

from tables.blackjack.rules import Rules
from tables.trail.records import Data, digest_of


class PostedRules(NamedTuple):
    """One version of a rule set, whole, so that a stream replays with no other row."""

    name: str
    version: int
    digest: str
    rules: Rules
    data: Data

    @classmethod
    def parse(cls, data: Data, decimals: int) -> Self:
        rules = Rules.parse(data["rules"], decimals)
        return cls(data["name"], data["version"], digest_of(data["rules"]), rules, data)
