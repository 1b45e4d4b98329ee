"""Runs the scenario in a throw-away home, and keeps its backup with what is expected of it."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from casino import startup
from casino.database import programs
from casino.home import Home


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def freeze(folder):
    """Write a frozen house into FOLDER, which must not exist yet."""
    if folder.exists():
        raise click.ClickException(f"{folder} exists, and a frozen house is never made again.")
    # Nothing that is set for a real house may lead the scenario to it.
    for name in list(os.environ):
        if name == "DATABASE_URL" or name.startswith("PITBOOK_"):
            del os.environ[name]
    os.environ["PITBOOK_ALLOWED_HOSTS"] = "pit.test,testserver"
    os.environ["CELERY_BROKER_URL"] = "memory://"  # the scenario runs each job itself
    # An older PostgreSQL cannot read a newer one's dump, and the tests run on any.
    oldest = patch.object(programs, "find", return_value=programs.find(programs.OLDEST))
    with oldest, TemporaryDirectory() as scratch:
        home, frozen = Home(Path(scratch, "home")), Path(scratch, "frozen")
        with startup.opened(home, create=True, as_owner=True) as database:
            # These need Django to be set up.
            from tests.releases.freeze import expectations
            from tests.releases.freeze.scenario import run_scenario

            database.prepare()
            house = run_scenario()
            expectations.write(house, frozen)
            backup = house.command("backup", Path(scratch, "backups"))
            shutil.move(backup.strip(), frozen / "backup")
        shutil.copytree(frozen, folder)


if __name__ == "__main__":
    freeze()
