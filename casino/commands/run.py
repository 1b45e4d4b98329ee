"""`pitbook run`: one service, for a supervisor such as systemd to keep running."""

import os
from tempfile import TemporaryDirectory
from typing import Any

import click
from django.db import connections

from casino import startup
from casino.environment import Environment
from casino.home import Home
from casino.processes import services, supervisor
from casino.server import listening


@click.command()
@click.argument("service", type=click.Choice(["web", "worker", "beat"]))
@listening.flags
def run(service: str, **where: Any) -> None:
    """Run the web server, a Celery worker or beat alone, on the database in DATABASE_URL.

    The options are for the web server.
    """
    if not Environment().database_url:
        raise click.ClickException("Set DATABASE_URL. For the private database, use `serve`.")
    os.environ.setdefault("PITBOOK_LOG", "json")
    home = Home.find()
    with startup.opened(home, for_services=True) as database:
        database.require_safety()
        if database.is_behind():
            raise click.ClickException("The database is behind. Run `pitbook init` or `migrate`.")
    if service == "web":
        _web(listening.Listening(home, **where), database)
    else:
        module = services.WORKER if service == "worker" else services.BEAT
        services.service(service, module, database).replace_this_process()


def _web(asked: listening.Listening, database: startup.Database) -> None:
    place = os.environ.get("RUNTIME_DIRECTORY") or services.IN_MEMORY
    with supervisor.until_stopped(), TemporaryDirectory(dir=place) as folder:
        web = supervisor.WebServers(asked, database, folder)
        connections.close_all()
        with supervisor.running(web.children):
            web.wait_until_ready()
            supervisor.watch(web.children, web, database)
