"""Rule sets as TOML files."""

import tomllib
from decimal import Decimal

import tomlkit

from tables.blackjack.presets import preset
from tables.blackjack.refusals import Malformed
from tables.blackjack.rules import Rules

MAX_BYTES = 64 * 1024


def write(name: str, rules: Rules) -> str:
    return tomlkit.dumps({"name": name, **rules.as_data()})


def read(content: bytes, decimals: int) -> tuple[str, Rules]:
    """The name, if the file gives one, and the rules: all of them, or a preset and its changes."""
    if len(content) > MAX_BYTES:
        raise Malformed("The file may be 64 KB at most.")
    try:
        data = tomllib.loads(content.decode("utf-8-sig"), parse_float=Decimal)
    except UnicodeDecodeError:
        raise Malformed("The file is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Malformed(f"The file is not TOML: {error}.") from None
    name = str(data.pop("name", ""))
    if "preset" in data:
        return name, preset(str(data.pop("preset")), decimals, data)
    return name, Rules.parse(data, decimals)
