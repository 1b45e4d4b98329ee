"""What `pitbook verify` does with an inspector's bundle."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from audit.integrity.seals.notes import Verifier
from audit.integrity.seals.proving import BadBundle
from tables import cores
from tables.blackjack.money import format_amount

if TYPE_CHECKING:
    from audit.integrity.inspection.checking import Inspected


def inspect(path: Path, keys: list[Verifier]) -> int:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    django.setup()  # for the kinds of event. Nothing here opens a database.
    from audit.integrity.inspection import checking

    try:
        with tqdm(unit=" events", delay=0.5, disable=None, leave=False) as bar:
            found = checking.examine(path, keys, bar.update, cores.available())
    except BadBundle as error:
        click.echo(f"The bundle does not hold. {error}")
        return 1
    listed, (origin, size, *_) = found.contents, found.checkpoint
    tables = "all tables" if listed.tables is None else ", ".join(listed.tables)
    click.echo(f"The bundle holds. It is sealed in {origin}, at size {size}.")
    click.echo(
        f"It is for {listed.house!r}, {tables}, gaming days {listed.first} to {listed.last}."
    )
    click.echo(f"Nothing is changed or left out among its {found.events:,} events:")
    for each in listed.ranges:
        click.echo(f"  {each.stream} {each.first} to {each.last}")
    for line in _totals(found):
        click.echo(line)
    return 0


def _totals(found: "Inspected") -> Iterator[str]:
    def money(amount: int) -> str:
        return f"{format_amount(amount, found.contents.decimals)} {found.contents.currency}"

    yield f"Shifts whose reports the events give: {found.shifts:,}. Signed off: {found.final:,}."
    yield f"Their rounds, which replay to what was paid: {found.rounds:,}."
    if not found.counted_tables:
        yield f"Hand win: {money(found.totals['hand_win'])}"
    elif "hand_win" in found.totals:
        but = f"The counted shifts at {', '.join(sorted(found.counted_tables))} have none."
        yield f"Hand win: {money(found.totals['hand_win'])}. {but}"
    else:
        yield "Hand win: not applicable"
    for name in ("drop", "win"):
        if name not in found.totals:
            figure = "not counted" if found.uncounted[name] else "shared"
        elif lacking := found.uncounted[name]:
            figure = f"{money(found.totals[name])}. Shifts that are not counted: {lacking:,}."
        else:
            figure = money(found.totals[name])
        yield f"{name.capitalize()}: {figure}"
    if found.shared:
        yield f"Shifts whose drop and win are in a later day's box: {found.shared:,}."
    if found.late:
        yield "Since their month was closed, these shifts have changed. A later month books that."
        for month, table, shift, (drop, win) in found.late:
            yield f"  {table} shift {shift}, of {month}: drop {money(drop)}, win {money(win)}"
        for name in ("drop", "win"):
            change = sum(getattr(each.by, name) for each in found.late)
            yield f"{name.capitalize()} without those changes: {money(found.totals[name] - change)}"
    for each in found.contents.closed_months:
        yield f"The house's signed word on the whole of {each.month}, for these tables:"
        lines = {
            "As it was closed": each.closed,
            "Of that, booked for earlier months": each.brought,
            "As its shifts now stand": each.stands,
        }
        for label, (its_drop, its_win) in lines.items():
            yield f"  {label}: drop {its_drop}, win {its_win}"
