"""`pitbook serve`: everything that a house runs, from one command."""

from tempfile import TemporaryDirectory
from typing import Any

import click
from django.db import connections

from casino import startup
from casino.backups import archiving
from casino.environment import Environment
from casino.home import Home
from casino.processes import services, supervisor
from casino.processes.services import service
from casino.server import listening
from casino.server.address import Address
from casino.startup import Database


@click.command()
@listening.flags
@click.option("--demo", is_flag=True, help="Serve a demo house, from a home of its own.")
@click.option("--demo-tables", type=click.IntRange(1, 2000), help="How many.  [default: 5]")
@click.option(
    "--simulated-tables",
    default=0,
    type=click.IntRange(0, 50),
    help="More demo tables, which deal by themselves.",
)
def serve(demo: bool, demo_tables: int | None, simulated_tables: int, **where: Any) -> None:
    """Run the database, the web server and the jobs."""
    if (demo_tables or simulated_tables) and not demo:
        raise click.UsageError("--demo-tables and --simulated-tables go with --demo.")
    home = Home.find(demo)
    asked = listening.Listening(home, **where)
    with (
        supervisor.until_stopped(),
        TemporaryDirectory(dir=services.IN_MEMORY) as metrics,
        startup.opened(home, create=demo, as_owner=True) as database,
    ):
        if not database.ours:
            raise click.ClickException(f"Another pitbook command is using {home.path}.")
        database.require_safety()
        database.prepare()
        web = supervisor.WebServers(asked, database, metrics)
        address = web.address
        if demo:
            welcome, simulated = _demo(home, database, address, demo_tables, simulated_tables)
        else:
            welcome, simulated = _real(home, address), []
        has_nights = demo and _has_evening_tables()
        connections.close_all()
        if archive := Environment().archive:
            archiving.run_in_background(archiving.cluster_of(database), archive)

        children = [
            *web.children,
            service("job worker", services.WORKER, database),
            service("job scheduler", services.BEAT, database),
        ]
        if simulated:
            tables = [f"--table={code}" for code in simulated]
            command = ["casino", "simulate", "--quiet", "--shift-rounds=20", *tables]
            children.append(service("simulation", command, database))
        if has_nights:
            children.append(service("demo's past", ["casino.demo"], database))
            children[-1].has_low_priority = True
        with supervisor.running(children):
            web.wait_until_ready()
            click.echo(welcome)
            supervisor.watch(children, web, database)


def _real(home: Home, address: Address) -> str:
    from tables.models import House

    house = House.objects.first()
    if house is None:
        raise startup.no_house(home)
    return f"{house.name} is ready at {address.url}/admin/\nCtrl-C stops it."


def _demo(
    home: Home, database: Database, address: Address, tables: int | None, simulated: int
) -> tuple[str, list[str]]:
    from casino.demo import seed, welcome

    demo = seed.ensure(home, address.url, database.owner_url, tables, simulated)
    codes = [table["table"] for table in demo["simulated_tables"][:simulated]]
    return welcome.text(demo, home, codes), codes


def _has_evening_tables() -> bool:
    from casino.demo import fortnight
    from tables.models import Table

    return Table.objects.filter(code__in=fortnight.TABLES).exists()
