"""Run the benchmarks that are named, or all of them."""

from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import click

BENCHMARKS = (
    "entries",
    "release",
    "floor",
    "wide",
    "reconcile",
    "days",
    "history",
    "tablet",
    "edge",
    "patrons",
    "imports",
    "protection",
    "bulk",
)


def _run(name: str) -> None:
    for line in import_module(f"benchmarks.{name}").run():
        click.echo(f"{name}: {line}")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
def main(names: tuple[str, ...]) -> None:
    for name in names or BENCHMARKS:
        # A process for each, since Django can be set up for only one house.
        with ProcessPoolExecutor(1, get_context("fork")) as pool:
            pool.submit(_run, name).result()


if __name__ == "__main__":
    main()
