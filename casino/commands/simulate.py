"""`pitbook simulate`: deal at demo tables through the HTTP API."""

import secrets
import threading
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

import click

from casino.demo import keys
from casino.demo.simulation import Plan, Simulation, Tally
from casino.home import Home


@click.command()
@click.option("--table", "codes", multiple=True, help="Deal only here. May be repeated.")
@click.option("--rounds", type=click.IntRange(1), help="At each table.  [default: until Ctrl-C]")
@click.option(
    "--pace",
    default=1.0,
    show_default=True,
    type=click.FloatRange(0, 3600),
    help="Seconds between a table's entries; 0 is flat out.",
)
@click.option("--seed", type=int, help="The same seed deals the same rounds.")
@click.option("--shift-rounds", type=click.IntRange(1), help="Change shift after so many rounds.")
@click.option("--quiet", is_flag=True, help="Print nothing but errors.")
def simulate(
    codes: tuple[str, ...],
    rounds: int | None,
    pace: float,
    seed: int | None,
    shift_rounds: int | None,
    quiet: bool,
) -> None:
    """Deal shuffled shoes at the tables of a running demo."""
    home = Home.find(demo=True)
    demo = keys.read(home)
    if demo is None:
        raise click.ClickException(
            f"{home.path} holds no demo house, and a real house is never simulated. "
            "Start `pitbook serve --demo` first."
        )
    games = [t for t in demo.get("other_tables", ()) if t["table"] in (keys.FREE, keys.SPANISH)]
    known = {table["table"]: table for table in demo["tables"] + games + demo["simulated_tables"]}
    if unknown := {code.upper() for code in codes} - set(known):
        others = {table["table"] for table in demo.get("other_tables", ())}
        if (code := min(unknown)) in others:
            raise click.UsageError(f"{code} is not simulated. Choose from {', '.join(known)}.")
        raise click.UsageError(f"The demo has no table {code}.")
    tables = [known[code] for code in dict.fromkeys(map(str.upper, codes))] or demo["tables"]
    seed = secrets.randbelow(10**6) if seed is None else seed
    if not quiet:
        click.echo(f"Dealing with seed {seed}.")

    plan = Plan(seed, pace, rounds, shift_rounds, threading.Event())
    with ThreadPoolExecutor(len(tables)) as pool:
        runs = [pool.submit(Simulation(demo, table, plan).run) for table in tables]
        try:
            wait(runs, return_when=FIRST_EXCEPTION)
        except KeyboardInterrupt:
            click.echo("Finishing the open rounds.", err=True)
        plan.stop.set()
    tallies: list[Tally] = [run.result() for run in runs]
    for table, tally in zip(tables, tallies, strict=True):
        if not quiet:
            click.echo(f"{table['table']}: {tally}")
