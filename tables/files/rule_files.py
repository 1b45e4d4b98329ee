"""Rule sets as TOML files."""

import re
import tomllib
from decimal import Decimal

import tomlkit

from tables.blackjack.money import maybe_thousands
from tables.blackjack.presets import preset
from tables.blackjack.refusals import Malformed, Phrase, quoted
from tables.blackjack.rules import Rules
from tables.files.text import text_of

MAX_BYTES = 64 * 1024


def write(name: str, rules: Rules) -> str:
    return tomlkit.dumps({"name": name, **rules.as_data()})


def read(content: bytes, decimals: int) -> tuple[str, Rules]:
    """The name, if the file gives one, and the rules: all of them, or a preset and its changes."""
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
    try:
        written = tomllib.loads(re.sub(r"\r\n?", "\n", text), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Malformed(Phrase("The file is not TOML: {cause}.", cause=str(error))) from None
    data: dict[str, object] = {}
    for key, value in written.items():
        name = re.sub(r"[\s-]+", "_", key.strip().lower())
        if name in data:
            raise Malformed(Phrase("{name} is given twice.", name=quoted(name)))
        data[name] = value
    return data
