"""Rule sets in the form that the trail holds.

A stored rule set is read without the checks that a new one has to pass. Those may be tightened,
and the rounds that were dealt under it must still replay.
"""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

import msgspec

from tables.blackjack.money import parse_amount
from tables.blackjack.pay_tables import Line
from tables.blackjack.rule_values import PAY_TABLES
from tables.blackjack.rules import LEFT_OUT, RULE_NAMES, Rules
from tables.blackjack.side_bets import USUAL_PAYS
from tables.records.envelope import Data, Unreadable, digest_of
from tables.records.payloads import decoded

_RATIO = re.compile(r"([1-9][0-9]{0,8})(?:[:/]([1-9][0-9]{0,8}))?")


class StoredRuleSet(msgspec.Struct):
    name: str
    version: int
    rules: Data  # as it was stored, since rounds name it by its digest


class PostedRules(NamedTuple):
    """One version of a rule set, whole, so that a stream replays with no other row."""

    name: str
    version: int
    digest: str
    rules: Rules
    data: Data

    @classmethod
    def parse(cls, data: Data, decimals: int) -> Self:
        stored = decoded(data, StoredRuleSet)
        digest, rules = _worked_out(msgspec.json.encode(stored.rules), decimals)
        return cls(stored.name, stored.version, digest, rules, data)


@lru_cache(256)  # every carry repeats its table's rules
def _worked_out(text: bytes, decimals: int) -> tuple[str, Rules]:
    data = msgspec.json.decode(text)
    return digest_of(data), stored_rules(data, decimals)


def stored_rules(data: Data, decimals: int) -> Rules:
    """Return the rules that `Rules.as_data` wrote, in this release or any before it."""
    values = LEFT_OUT | data
    if differing := set(values) ^ set(RULE_NAMES):
        raise Unreadable(f"its rule set lacks {min(differing)!r}, or is from a later release")
    values |= {
        "blackjack_pays": _ratio(values["blackjack_pays"]),
        "reshuffle_after": Fraction(*_ratio(values["reshuffle_after"])),
        "smallest_chip": parse_amount(values["smallest_chip"], decimals),
        "decimals": decimals,
        "bonuses": _lines(values["bonuses"]),
        "own_side_bets": [
            (spot, bet.get("cards"), _lines(bet.get("lines")))
            for spot, bet in sorted(decoded(values["own_side_bets"], dict[str, Data]).items())
        ],
    }
    for game, name in PAY_TABLES.items():
        pays = decoded(values[name], dict[str, str | int])
        values[name] = [(line, _ratio(pays.get(line))) for line in USUAL_PAYS[game]]
    if not values["smallest_chip"]:
        raise Unreadable("its rule set has no smallest chip")
    return decoded(values, Rules)


def _lines(stored: object) -> list[tuple[object, ...]]:
    lines = []
    for line in decoded(stored, list[Data]):
        parts = Line._field_defaults | line | {"pays": _ratio(line.get("pays"))}
        if differing := set(parts) ^ set(Line._fields):
            raise Unreadable(f"a pay table lacks {min(differing)!r}, or is from a later release")
        lines.append(tuple(parts[name] for name in Line._fields))
    return lines


def _ratio(stored: object) -> tuple[int, int]:
    parts = _RATIO.fullmatch(str(stored))
    if not parts:
        raise Unreadable(f"its rule set has {stored!r} for odds or a share")
    return int(parts[1]), int(parts[2] or 1)
