"""Reading JSON so that no amount becomes a float and no repeated name is silently dropped."""

import json
import re
from decimal import Decimal, InvalidOperation
from typing import Any

from more_itertools import duplicates_everseen

from tables.blackjack.refusals import Malformed
from tables.errors import quoted

MAX_DEPTH = 8
MAX_VALUES = 200_000  # as counted by commas and opening brackets
_HALF_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        repeated = next(duplicates_everseen(name for name, _ in pairs))
        raise Malformed(f"{quoted(repeated)} is given twice.")
    return found


def _no_constant(name: str) -> None:
    raise Malformed(f"{name} is not a JSON value.")


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=_without_repeats
)
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} deep."


def parse_object(text: str) -> dict[str, Any]:
    brackets = text.count("[") + text.count("{")
    if brackets + text.count(",") > MAX_VALUES:
        raise Malformed(f"The JSON has more than {MAX_VALUES:,} commas and brackets.")
    try:
        document = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        raise Malformed(f"This is not JSON: {cause} at character {error.pos + 1}.") from None
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None
    except (ValueError, InvalidOperation):
        raise Malformed("A number has too many digits.") from None
    if not isinstance(document, dict):
        raise Malformed("Expected a JSON object, in curly braces.")
    if brackets > MAX_DEPTH and is_deeper(document, MAX_DEPTH):
        raise Malformed(_TOO_DEEP)
    if _HALF_ESCAPE.search(text):
        _check_characters(document)
    return document


def is_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(is_deeper(item, depth - 1) for item in inside)


def _check_characters(document: object) -> None:
    try:
        json.dumps(document, ensure_ascii=False, default=str).encode()
    except UnicodeError:
        raise Malformed("The JSON has half a character: a surrogate without its pair.") from None
