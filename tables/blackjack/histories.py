"""Hand histories: a whole round on one line of JSON, and the verdict on playing it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from tables.blackjack import ENGINE_VERSION, corrections
from tables.blackjack.documents import parse_object
from tables.blackjack.entries import Correction, Entry, Step
from tables.blackjack.felt import CHOOSING, Felt
from tables.blackjack.money import as_decimal, maybe_thousands, parse_amount, parse_decimal
from tables.blackjack.notation import parse_step
from tables.blackjack.presets import preset
from tables.blackjack.prompts import next_of
from tables.blackjack.refusals import Malformed, Refusal
from tables.blackjack.round import Round
from tables.blackjack.rules import SEATS, Rules
from tables.blackjack.spots import SPOTS, Bet, parse_address
from tables.errors import quoted, suggestion

_PARTS = ("id", "rules", "bets", "play", "net", "engine")
_FOR_A_SURVEY = ("table", "shoe", "cards", "shift", "dealer", "patrons", "uncounted")
_KNOWN = frozenset((*_PARTS, *_FOR_A_SURVEY))
_ENGINES = {str(version) for version in range(1, ENGINE_VERSION + 1)}
_AS_JSON = json.JSONEncoder(default=str).encode
_SEAT_NAMES = {str(seat) for seat in range(1, SEATS + 1)}

Turns = list[tuple[Felt, Entry]]


class Verdict(NamedTuple):
    id: str | int | None
    nets: dict[int, int] | None  # None for a round that is illegal or unfinished
    error: str | None = None


class Unplayable(Exception):
    """A history that breaks the rules, or stops before its round does."""


def parsed(line: str) -> dict[str, Any]:
    return _lower_names(parse_object(line))


def judge(line: str, decimals: int = 2) -> Verdict:
    """Play one line of a hand history. Whatever is wrong with it is in the verdict."""
    name = None
    try:
        history = parsed(line)
        name = _id(history.get("id"))
        nets = play(history, decimals).nets()
    except (Malformed, Refusal, Unplayable) as error:
        return Verdict(name, None, str(error))
    try:
        return Verdict(name, nets, _difference(history.get("net"), nets, decimals))
    except Malformed as error:
        return Verdict(name, nets, str(error))


def play(history: dict[str, Any], decimals: int = 2, turns: Turns | None = None) -> Round:
    """Play a history and return its finished round.

    If `turns` is given, each entry that answered a choice is added to it, with the felt as it then
    was. Corrections are left out of that list.
    """
    _check_parts(history)
    _check_amounts(history, decimals)
    rules, engine = rules_of(history["rules"], decimals), history.get("engine", ENGINE_VERSION)
    round = Round.begin(rules, _bets(history, rules), engine=_engine(engine))
    return _played(round, history["play"], turns)


def steps(history: dict[str, Any], finished: Round) -> Iterator[tuple[Round, Step, Round]]:
    """Yield each step of a history that has been played, with the round before and after it."""
    round = finished.afresh(_bets(history, finished.rules))
    for word in history["play"].split():
        if not word.startswith("!"):
            step = parse_step(word, round.rules.decimals)
            before, round = round, corrections.after(round, step).round
            yield before, step, round


def by_spot(history: dict[str, Any], part: str, rules: Rules) -> dict[tuple[int, str], object]:
    """Return a part of a history that is keyed as `bets` is, by seat and spot."""
    spots, given = (*SPOTS, *rules.sides), _by_seat(history[part], part)
    return {parse_address(name, spots): each for name, each in given.items()}


def _bets(history: dict[str, Any], rules: Rules) -> list[Bet]:
    placed, decimals = by_spot(history, "bets", rules).items(), rules.decimals
    return [Bet(seat, parse_amount(amount, decimals), spot) for (seat, spot), amount in placed]


def _played(round: Round, words: str, turns: Turns | None) -> Round:
    decimals = round.rules.decimals
    for number, word in enumerate(words.split(), start=1):
        try:
            round = _enter(round, word, decimals, turns)
        except Malformed as error:
            raise Malformed(f"Entry {number}: {error}") from None
        except (Refusal, Unplayable) as error:
            raise Unplayable(f"Entry {number} ({word}) is illegal: {error}") from None
    if not round.is_over:
        raise Unplayable(f"The round is unfinished. Next: {next_of(round).prompt}.")
    return round


def _enter(round: Round, word: str, decimals: int, turns: Turns | None) -> Round:
    if word[0] == "!":
        step = parse_step(word[1:], decimals)
        with suppress(Refusal):
            corrections.after(round, step)
            raise Unplayable("It is marked as refused, but the rules allow it.")
    elif isinstance(step := parse_step(word, decimals), Correction):
        return corrections.after(round, step).round
    else:
        if turns is not None and round.felt.stage in CHOOSING:
            turns.append((round.felt.copy(), step))
        round.play(step)
    return round


def _lower_names(document: dict[str, Any]) -> dict[str, Any]:
    lowered = {name.strip().lower(): value for name, value in document.items()}
    if len(lowered) < len(document):
        raise Malformed("A name is given twice, in different letter case or spacing.")
    return lowered


def _id(value: object) -> str | int | None:
    if value is None or isinstance(value, str | int):
        return value
    raise Malformed("The id must be text or a whole number.")


def _engine(value: object) -> int:
    if str(value) not in _ENGINES:
        raise Malformed(f"There is no engine {quoted(value)}, only 1 to {ENGINE_VERSION}.")
    return int(str(value))


def _check_amounts(history: dict[str, Any], decimals: int) -> None:
    """Refuse an amount such as 1.000, which is one to some people and a thousand to others."""
    written = str([history.get(part) for part in ("bets", "net", "play", "rules")])
    for amount in maybe_thousands(written.replace(",", " "), decimals):
        small, large = f"{Decimal(amount).normalize():f}", amount.replace(".", "")
        raise Malformed(f"{amount} could mean {small} or {large}. Write it as one of those.")


def _check_parts(history: dict[str, Any]) -> None:
    for name in (name for name in history if name not in _KNOWN):
        if name in Rules.__dataclass_fields__:
            raise Malformed(f"{quoted(name)} is a rule, so it belongs inside 'rules'.")
        hint = suggestion(name, _KNOWN - set(history)) or f" Its parts are: {', '.join(_PARTS)}."
        raise Malformed(f"A history has no part {quoted(name)}.{hint}")
    for name in ("rules", "bets", "play"):
        if name not in history:
            raise Malformed(f"The history has no '{name}'.")
    if not isinstance(history["play"], str):
        raise Malformed("'play' must be text: the entries, with spaces between them.")


def rules_of(value: object, decimals: int) -> Rules:
    return _rules_in(_AS_JSON(value), decimals)


@lru_cache(maxsize=256)
def _rules_in(text: str, decimals: int) -> Rules:
    value = json.loads(text)
    if isinstance(value, str):
        return preset(value, decimals)
    if not isinstance(value, dict):
        raise Malformed("'rules' must be a preset's name or an object.")
    overrides = _lower_names(value)
    if "preset" not in overrides:
        return Rules.parse(overrides, decimals)
    return preset(str(overrides.pop("preset")), decimals, overrides)


def _by_seat(value: object, part: str) -> dict[str, object]:
    if not isinstance(value, dict):
        what, example = ("a name", "P17") if part == "patrons" else ("an amount", "100")
        raise Malformed(f'\'{part}\' must give {what} for each seat, as in {{"1": "{example}"}}.')
    amounts = _lower_names(value)
    for name in amounts:
        if (name if part == "net" else name.partition("/")[0]) not in _SEAT_NAMES:
            raise Malformed(f"'{part}' names seat {quoted(name)}; seats are 1 to {SEATS}.")
    return amounts


def _difference(claim: object, nets: dict[int, int], decimals: int) -> str | None:
    if claim is None:
        return None
    claimed = {int(seat): parse_decimal(net) for seat, net in _by_seat(claim, "net").items()}
    paid: dict[int, Decimal] = {seat: as_decimal(net, decimals) for seat, net in nets.items()}
    if claimed == paid:
        return None
    return " ".join(
        f"Seat {seat} nets {paid.get(seat, 'nothing')}, "
        f"but the history says {claimed.get(seat, 'nothing')}."
        for seat in sorted(claimed | paid)
        if claimed.get(seat) != paid.get(seat)
    )
