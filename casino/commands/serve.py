"""`pitbook serve`: everything that a house runs, from one command."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from django.db import connections

from casino import processes, startup, watching
from casino.address import Address, claim, with_tls
from casino.backups import archiving
from casino.environment import Environment
from casino.home import Home
from casino.processes import service
from casino.startup import Database

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the LAN.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--demo", is_flag=True, help="Serve a demo house, from a home of its own.")
@click.option("--demo-tables", type=click.IntRange(1, 2000), help="How many.  [default: 5]")
@click.option(
    "--simulated-tables",
    default=0,
    type=click.IntRange(0, 50),
    help="More demo tables, which deal by themselves.",
)
@click.option("--tls-cert", type=_FILE, help="Serve HTTPS with this PEM certificate.")
@click.option("--tls-key", type=_FILE, help="Its key.")
def serve(
    host: str,
    port: int,
    demo: bool,
    demo_tables: int | None,
    simulated_tables: int,
    tls_cert: Path | None,
    tls_key: Path | None,
) -> None:
    """Run the database, the web server and the jobs."""
    if (demo_tables or simulated_tables) and not demo:
        raise click.UsageError("--demo-tables and --simulated-tables go with --demo.")
    home = Home.find(demo)
    address = claim(host, port)
    if tls_cert and tls_key:
        address = with_tls(address, tls_cert, tls_key)
        os.environ["PITBOOK_SERVED_TLS_PORT"] = str(port)
    elif tls_cert or tls_key:
        raise click.UsageError("--tls-cert and --tls-key go together.")
    with (
        watching.until_stopped(),
        TemporaryDirectory(dir=processes.IN_MEMORY) as metrics,
        startup.opened(home, create=demo, as_owner=True) as database,
    ):
        if not database.ours:
            raise click.ClickException(f"Another pitbook command is using {home.path}.")
        database.require_safety()
        database.prepare()
        if demo:
            welcome, simulated = _demo(home, database, address, demo_tables, simulated_tables)
        else:
            welcome, simulated = _real(home, address), []
        connections.close_all()
        if archive := Environment().archive:
            archiving.keep_going(archiving.cluster_of(database), archive)

        server, office = processes.web_services(address, database, metrics)
        children = [
            server,
            office,
            service("job worker", processes.WORKER, database),
            service("job scheduler", processes.BEAT, database),
        ]
        if simulated:
            tables = [f"--table={code}" for code in simulated]
            command = ["casino", "simulate", "--quiet", "--shift-rounds=20", *tables]
            children.append(service("simulation", command, database))
        with watching.running(children):
            watching.wait_until_ready(server, address)
            click.echo(welcome)
            watching.watch(children, database)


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
