"""Entries, the things that happen in a round, and how each is written in a hand history."""

import re
from typing import NamedTuple

from tables.blackjack.cards import SPELLINGS, Card
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.refusals import Malformed, quoted, suggestion

DECISIONS = ("hit", "stand", "double", "split", "surrender")
SEATED_ACTIONS = ("insure", "even-money")
PRICED_ACTIONS = ("insure", "double")
ACTIONS = (*DECISIONS, *SEATED_ACTIONS, "close-insurance", "no-blackjack")


class Action(NamedTuple):
    name: str
    seat: int | None = None
    amount: int | None = None  # None is the full amount


Entry = Card | Action

_PLAIN: dict[str, Entry] = {
    **SPELLINGS,
    **{name: Action(name) for name in ACTIONS if name not in SEATED_ACTIONS},
}
_FORM = re.compile(r"(?P<name>[^:=]*)(:(?P<seat>[0-9]{1,2}))?(=(?P<amount>.*))?")


def parse_entry(text: str, decimals: int) -> Entry:
    word = text.lower()
    if word in _PLAIN:
        return _PLAIN[word]
    form = _FORM.fullmatch(word)
    if not form or form["name"] not in ACTIONS:
        raise Malformed(f"{quoted(text)} is not a card or an action.{suggestion(word, ACTIONS)}")
    name, seat, amount = form.group("name", "seat", "amount")
    if name in SEATED_ACTIONS and seat is None:
        raise Malformed(f"{name} needs a seat, as in {name}:3.")
    if name not in SEATED_ACTIONS and seat is not None:
        raise Malformed(f"{name} takes no seat.")
    if name not in PRICED_ACTIONS and amount is not None:
        raise Malformed(f"{name} takes no amount.")
    return Action(
        name,
        None if seat is None else int(seat),
        None if amount is None else parse_amount(amount, decimals),
    )


def format_entry(entry: Entry, decimals: int) -> str:
    if isinstance(entry, Card):
        return str(entry)
    seat = "" if entry.seat is None else f":{entry.seat}"
    amount = "" if entry.amount is None else f"={format_amount(entry.amount, decimals)}"
    return entry.name + seat + amount
