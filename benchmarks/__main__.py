"""Run the benchmarks that are named, or all of them."""

import click

from benchmarks import entries, tablet

BENCHMARKS = {"entries": entries.run, "tablet": tablet.run}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    for name in names or BENCHMARKS:
        for line in BENCHMARKS[name]():
            click.echo(f"{name}: {line}")


main()
