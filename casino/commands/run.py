"""`pitbook run`: one service, for a supervisor such as systemd to keep running."""

import os
from tempfile import TemporaryDirectory
from typing import Any

import click
from django.db import connections

from casino import listening, processes, startup, watching
from casino.environment import Environment
from casino.home import Home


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
        module = processes.WORKER if service == "worker" else processes.BEAT
        processes.service(service, module, database).become()


def _web(asked: listening.Listening, database: startup.Database) -> None:
    place = os.environ.get("RUNTIME_DIRECTORY") or processes.IN_MEMORY
    with watching.until_stopped(), TemporaryDirectory(dir=place) as folder:
        web = watching.WebServers(asked, database, folder)
        connections.close_all()
        with watching.running(web.children):
            web.wait_until_ready()
            watching.watch(web.children, web, database)
