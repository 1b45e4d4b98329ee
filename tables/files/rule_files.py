"""Rule sets as TOML files."""

import re
import tomllib
from decimal import Decimal
from typing import Any

import tomlkit
from tomlkit.items import Array

from tables.blackjack.documents import MAX_DEPTH, is_deeper
from tables.blackjack.money import maybe_thousands
from tables.blackjack.presets import preset
from tables.blackjack.rules import Rules
from tables.errors import Malformed, Phrase, quoted
from tables.files.text import text_of

MAX_BYTES = 64 * 1024
_MAX_DOTS = 100  # on one line


def write(name: str, rules: Rules) -> str:
    data: dict[str, Any] = rules.as_data()
    if rules.bonuses:
        data["bonuses"] = _one_to_a_row(data["bonuses"])
    for bet in data.get("own_side_bets", {}).values():
        bet["lines"] = _one_to_a_row(bet["lines"])
    return tomlkit.dumps({"name": name, **data})


def _one_to_a_row(lines: list[dict[str, object]]) -> Array:
    rows = tomlkit.array()
    for line in lines:
        row = tomlkit.inline_table()
        row.update(line)
        rows.append(row)
    return rows.multiline(True)


def read(content: bytes, decimals: int) -> tuple[str, Rules]:
    """Return a file's name and rules. It gives every rule, or a preset and changes to it."""
    if len(content) > MAX_BYTES:
        raise Malformed(Phrase("The file may be 64 KB at most."))
    data = _settings(text_of(content))
    for chip in maybe_thousands(str(data.get("smallest_chip")), decimals):
        raise Malformed(
            Phrase(
                "{cell} can be read in two ways. Write it with no grouping.",
                cell=f"smallest_chip = {chip}",
            )
        )
    name = str(data.pop("name", ""))
    if "preset" in data:
        return name, preset(str(data.pop("preset")), decimals, data)
    return name, Rules.parse(data, decimals)


def _settings(text: str) -> dict[str, object]:
    """Under the rules' own names, so `Max hands` and `max-hands` are both `max_hands`."""
    lines = re.split(r"\r\n?|\n", text)
    too_deep = Malformed(Phrase("The file's settings are nested too deeply."))
    # The time that a dotted key takes to read grows with the square of its length.
    if any(line.count(".") > _MAX_DOTS for line in lines if not line.lstrip().startswith("#")):
        raise too_deep
    try:
        written = tomllib.loads("\n".join(lines), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(Phrase("The file is not TOML: {cause}.", cause=str(error))) from None
    except RecursionError:
        raise too_deep from None
    except (ValueError, ArithmeticError):
        raise Malformed(Phrase("A number has too many digits.")) from None
    if is_deeper(written, MAX_DEPTH):
        raise too_deep
    data: dict[str, object] = {}
    for key, value in written.items():
        name = re.sub(r"[\s-]+", "_", key.strip().lower())
        if name in data:
            raise Malformed(Phrase("{name} is given twice.", name=quoted(name)))
        data[name] = value
    return data
