"""`pitbook run`: one service, for a supervisor such as systemd to keep running."""

import os
from tempfile import mkdtemp

import click

from casino import broker, processes, startup
from casino.address import claim
from casino.home import Home


@click.command()
@click.argument("service", type=click.Choice(["web", "worker", "beat"]))
@click.option("--host", default="127.0.0.1", show_default=True, help="For web.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
def run(service: str, host: str, port: int) -> None:
    """Run the web server, a Celery worker or beat alone, on the database in DATABASE_URL."""
    if not os.environ.get("DATABASE_URL"):
        raise click.ClickException("Set DATABASE_URL. For the private database, use `serve`.")
    os.environ.setdefault("PITBOOK_LOG", "json")
    with startup.opened(Home.find()) as database:
        broker.configuration()
        if database.is_behind():
            raise click.ClickException("The database is behind. Run `pitbook init` or `migrate`.")
    if service == "web":
        metrics = os.environ.get("RUNTIME_DIRECTORY") or mkdtemp(dir=processes.IN_MEMORY)
        child = processes.web_service(claim(host, port), database, metrics)
    else:
        module = processes.WORKER if service == "worker" else processes.BEAT
        child = processes.service(service, module, database)
    child.become()
