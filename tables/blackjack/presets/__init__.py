"""The rule sets that a house starts from, one TOML file each."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files

from tables.blackjack.refusals import Malformed
from tables.blackjack.rules import Rules
from tables.errors import Phrase, quoted

FIRST_FIVE = ("swedish-casino", "swedish-restaurant", "classic-peek", "hungarian", "las-vegas")
PRESETS = {
    name: tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
    for name in (*FIRST_FIVE, "swedish-pub", "free-stakes", "spanish-deck")
}


def preset(name: str, decimals: int = 2, overrides: Mapping[str, object] | None = None) -> Rules:
    data = PRESETS.get(name.strip().lower())
    if data is None:
        raise Malformed(
            Phrase(
                "There is no preset {name}. Choose from {presets}.",
                name=quoted(name),
                presets=", ".join(PRESETS),
            )
        )
    if decimals == 0:  # such a currency has no half-unit chip
        data = data | {"smallest_chip": "1"}
    return Rules.parse({**data, **(overrides or {})}, decimals)
