"""`pitbook run`: one service, for a supervisor such as systemd to keep running."""

import os
from tempfile import TemporaryDirectory

import click

from casino import processes, startup, watching
from casino.address import Address, claim
from casino.environment import Environment
from casino.home import Home


@click.command()
@click.argument("service", type=click.Choice(["web", "worker", "beat"]))
@click.option("--host", default="127.0.0.1", show_default=True, help="For web.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def run(service: str, host: str, port: int) -> None:
    """Run the web server, a Celery worker or beat alone, on the database in DATABASE_URL."""
    if not Environment().database_url:
        raise click.ClickException("Set DATABASE_URL. For the private database, use `serve`.")
    os.environ.setdefault("PITBOOK_LOG", "json")
    with startup.opened(Home.find()) as database:
        database.require_safety()
        if database.is_behind():
            raise click.ClickException("The database is behind. Run `pitbook init` or `migrate`.")
    if service == "web":
        _web(claim(host, port), database)
    else:
        module = processes.WORKER if service == "worker" else processes.BEAT
        processes.service(service, module, database).become()


def _web(address: Address, database: startup.Database) -> None:
    place = os.environ.get("RUNTIME_DIRECTORY") or processes.IN_MEMORY
    with watching.until_stopped(), TemporaryDirectory(dir=place) as folder:
        servers = processes.web_services(address, database, folder)
        with watching.running(servers):
            watching.wait_until_ready(servers[0], address)
            watching.watch(servers, database)
