"""How a step is written: `name`, then `:seat[/spot]` or `@position`, then `=value`."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from tables.blackjack.cards import FACE_DOWN, SPELLINGS, Card, parse_card
from tables.blackjack.entries import ACTIONS, Action, Correction, Entry, Ruling, Step
from tables.blackjack.money import format_amount, parse_amount, parse_net
from tables.blackjack.refusals import Malformed
from tables.blackjack.spots import MAIN, Bet, format_address, in_order, parse_address
from tables.errors import quoted, suggestion


class Form(NamedTuple):
    type: type[Action] | type[Ruling] | type[Correction]
    example: str
    address: str | None = None  # "seat" or "position"
    value: str | None = None  # the field that follows the equals sign
    optional: bool = False  # whether the value may be left out
    spots: bool = False  # whether a spot may follow the seat


FORMS = {
    **{name: Form(Action, name) for name in ACTIONS},
    "double": Form(Action, "double=40", None, "amount", optional=True),
    "insure": Form(Action, "insure:3=20", "seat", "amount", optional=True, spots=True),
    "even-money": Form(Action, "even-money:3", "seat", spots=True),
    "decline": Form(Action, "decline:3/behind-1", "seat", spots=True),
    "suit": Form(Action, "suit:3=8h", "seat", "card"),  # with no seat, a card of the dealer's
    "burn": Form(Ruling, "burn=8h", None, "card", optional=True),
    "hold": Form(Ruling, "hold=8h", None, "card"),
    "missed": Form(Ruling, "missed"),
    "void-seat": Form(Ruling, "void-seat:3", "seat"),
    "reshuffle": Form(Ruling, "reshuffle"),
    "shoe-changed": Form(Ruling, "shoe-changed"),
    "accept-card": Form(Ruling, "accept-card=8h", None, "card"),
    "as-paid": Form(Ruling, "as-paid=1:100,3:-50", None, "nets"),
    "void": Form(Ruling, "void"),
    "void-payouts-stand": Form(Ruling, "void-payouts-stand"),
    "mispay": Form(Ruling, "mispay:3=150", "seat", "amount"),
    "mispay-put-right": Form(Ruling, "mispay-put-right:3=150", "seat", "amount"),
    "undo": Form(Correction, "undo"),
    "replace": Form(Correction, "replace@5=8h", "position", "entry"),
    "redeal": Form(Correction, "redeal@5=8h", "position", "entry"),
    "insert": Form(Correction, "insert@5=stand", "position", "entry"),
    "delete": Form(Correction, "delete@5", "position"),
    "bet": Form(Correction, "bet:3=50", "seat", "amount", spots=True),
    "bets": Form(Correction, "bets=1:100,3:50", None, "bets"),
    "accept-bet": Form(Correction, "accept-bet:3=50", "seat", "amount", spots=True),
}
_SIGNS = {"seat": ":", "position": "@"}
_WORD = re.compile(
    r"(?P<name>[^:@=]*)((?P<sign>[:@])(?P<address>[0-9]{1,3}(/[^=]*)?))?(=(?P<value>.*))?"
)
_PLAIN: dict[str, Step] = {
    **SPELLINGS,
    **{name: Action(name) for name in ACTIONS if not FORMS[name].address},
}


@lru_cache(maxsize=4096)
def parse_step(text: str, decimals: int) -> Step:
    lowered = text.strip().lower()
    if lowered in _PLAIN:
        return _PLAIN[lowered]
    word = _WORD.fullmatch(lowered)
    if not word or word["name"] not in FORMS:
        raise Malformed(f"{quoted(text)} is not a card or an action.{suggestion(lowered, FORMS)}")
    name, form = word["name"], FORMS[word["name"]]
    parts: dict[str, Any] = {}
    if word["sign"] != _SIGNS.get(form.address or "") and (word["sign"] or name != "suit"):
        wanted = f"needs a {form.address}" if form.address else "takes no seat or position"
        raise Malformed(f"{name} {wanted}, as in {form.example}.")
    if form.address and word["address"]:
        parts[form.address], spot = parse_address(word["address"])
        if spot != MAIN and not form.spots:
            raise Malformed(f"{name} takes no spot, as in {form.example}.")
        parts |= {"spot": spot} if form.spots else {}
    if form.value and word["value"] is not None:
        parts[form.value] = _value(form, word["value"], decimals)
    elif word["value"] is not None:
        raise Malformed(f"{name} takes no amount or card.")
    elif form.value and not form.optional:
        raise Malformed(f"{name} needs its {form.value}, as in {form.example}.")
    return form.type(name, **parts)


def parse_entry(text: str, decimals: int) -> Entry:
    name = re.split("[:@=]", text.strip().lower())[0]
    step = None if name in FORMS and FORMS[name].type is Correction else parse_step(text, decimals)
    if step is None or isinstance(step, Correction):
        raise Malformed(f"{name} is a correction, and cannot be put into a round by another.")
    return step


def _value(form: Form, text: str, decimals: int) -> object:
    match form.value:
        case "entry":
            return parse_entry(text, decimals)
        case "card":
            card = parse_card(text)
            if form.type is Action and (card is FACE_DOWN or not card.suit):
                raise Malformed(f"Give the card with its suit, as in {form.example}.")
            if card is FACE_DOWN and not form.optional:
                raise Malformed("This ruling needs the card's value.")
            return None if card is FACE_DOWN else card
        case "nets":
            return tuple(sorted((s, parse_net(n, decimals)) for s, _, n in _amounts(form, text)))
        case "bets":
            return in_order(
                Bet(s, parse_amount(a, decimals), p) for s, p, a in _amounts(form, text)
            )
    # A ruling's amount is a net, which may be a loss; any other is a stake.
    return (parse_net if form.type is Ruling else parse_amount)(text, decimals)


def _amounts(form: Form, text: str) -> list[tuple[int, str, str]]:
    """Return the seat, spot and amount of each item of a list such as 1:100,3:50."""
    address = "[0-9]{1,2}(?:/[^:]*)?" if form.value == "bets" else "[0-9]{1,2}"
    pairs = [re.fullmatch(f"({address}):(.*)", pair) for pair in text.split(",")]
    if not all(pairs):
        raise Malformed(f"Give a seat and an amount for each, as in {form.example}.")
    return [(*parse_address(pair[1]), pair[2]) for pair in pairs if pair]


def format_step(step: Step, decimals: int) -> str:
    if isinstance(step, Card):
        return str(step)
    form, text = FORMS[step.name], step.name
    if form.address and (place := getattr(step, form.address)) is not None:
        text += _SIGNS[form.address] + format_address(place, getattr(step, "spot", MAIN))
    value = getattr(step, form.value) if form.value else None
    if value is None:
        return text
    if form.value == "amount":
        return f"{text}={format_amount(value, decimals)}"
    if form.value in ("nets", "bets"):
        bets = [Bet(*each) for each in value]
        return f"{text}=" + ",".join(
            f"{b.address}:{format_amount(b.amount, decimals)}" for b in bets
        )
    return f"{text}={format_step(value, decimals)}"
