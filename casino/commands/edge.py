"""`pitbook edge`: exact odds for a rule set. It needs no house."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tables.blackjack import histories
from tables.blackjack.cards import Card, parse_card
from tables.blackjack.documents import parse_object
from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.rules import Rules
from tables.errors import Malformed
from tables.odds.side_bets import house_edge

_DECIMALS = 3  # the most that any currency has. No figure depends on the chips.


def _cards(context: click.Context, option: object, texts: tuple[str, ...]) -> list[Card]:
    try:
        return [parse_card(word) for word in " ".join(texts).replace(",", " ").split()]
    except Malformed as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("rules")
@click.option(
    "--without", multiple=True, callback=_cards, help='Cards that have left the shoe: "T 5".'
)
@click.option(
    "--hand", multiple=True, callback=_cards, help='A hand to value each action of: "T 6".'
)
@click.option("--up", multiple=True, callback=_cards, help="The dealer's up card, with --hand.")
@click.option("--effects", is_flag=True, help="Also the effect of removing each rank.")
@click.option("--spread", is_flag=True, help="Also a simulated standard deviation and covariance.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def edge(
    rules: str,
    without: list[Card],
    hand: list[Card],
    up: list[Card],
    effects: bool,
    spread: bool,
    as_json: bool,
) -> None:
    """Work out the house's edge under best play.

    RULES is a preset's name, a TOML file, or a hand history's JSON object of rules. Exits with 2
    on bad input. The JSON has edge, and where they apply side_bets, values, effects_of_removal and
    simulated.

    A hand's values are for best play afterwards. Where the dealer peeks, it is given that there is
    no blackjack. An ace and a ten are a natural. With second_card_after_insurance, give both of the
    dealer's cards under an ace, as in --up "A 6".

    With --without, the shoe needs more than 40 points left, with aces as 1, and a split's value
    means little if its hands could empty it. Once the tens are gone, a T stands for a picture card.
    """
    if bool(hand) != bool(up):
        raise click.UsageError("--hand and --up go together.")
    from tables.odds.calculator import Calculator

    try:
        game = _read(rules)
        calculator = Calculator(game, without)
        values = {"values": calculator.values(hand, up)} if hand else {}
        found: dict[str, Any] = {"edge": calculator.edge(), **values}
        for spot, bet in game.sides.items():
            side = house_edge(bet, game, calculator.without)
            found.setdefault("side_bets", {})[spot] = float(side)
        if effects:
            found["effects_of_removal"] = calculator.effects_of_removal()
        if spread:
            from tables.odds import simulation

            found["simulated"] = simulation.spread(game, calculator)._asdict()
    except Malformed as error:
        raise click.UsageError(str(error)) from None
    except OSError as error:
        raise click.UsageError(f"{rules} cannot be read: {error.strerror}.") from None
    click.echo(json.dumps(found) if as_json else "\n".join(_lines(found)))


def _read(rules: str) -> Rules:
    if rules.lstrip().startswith("{"):
        return histories.rules_of(parse_object(rules), _DECIMALS)
    is_a_name = not {".", "/"} & set(rules) and not os.path.exists(rules)  # noqa: PTH110
    if is_a_name or rules.strip().lower() in PRESETS:
        return preset(rules)
    from tables.files import rule_files

    with Path(rules).open("rb") as file:
        return rule_files.read(file.read(rule_files.MAX_BYTES + 1), _DECIMALS)[1]


def _lines(found: dict[str, Any]) -> Iterator[str]:
    yield f"House edge: {found['edge']:.4%} of the first bet"
    for spot, share in found.get("side_bets", {}).items():
        yield f"  on {spot}: {share:.4%}"
    if values := found.get("values"):
        yield "The player's expected net, in first bets:"
        for action in sorted(values, key=values.get, reverse=True):
            yield f"  {action:<10}{values[action]:+.6f}"
    elif "values" in found:
        yield "That hand has nothing to decide."
    if effects := found.get("effects_of_removal"):
        yield "The edge's change when one card leaves the shoe:"
        yield from (f"  {rank}  {change:+.4%}" for rank, change in effects.items())
    if simulated := found.get("simulated"):
        yield f"Simulated, over {simulated['rounds']:,} rounds of two seats, in first bets:"
        yield f"  standard deviation of a round  {simulated['standard_deviation']:.2f}"
        yield f"  covariance between the seats   {simulated['covariance']:.2f}"
