"""Seeing to it that a backup never fills a disk, since a full one would stop the dealing."""

import shutil
from contextlib import suppress
from pathlib import Path

from click import ClickException
from django.conf import settings
from django.db import connection

# What is left free on the database's disk, for play and for the log that it keeps for an archive.
RESERVE = 2 * 2**30
_USUAL_DATA_FOLDERS = (Path("/var/lib/postgresql"), Path("/var/lib/pgsql"))


def shares_database_disk(folder: Path) -> bool:
    """Return whether the database may be on this disk. Only a superuser could ask for sure."""
    places = (Path(settings.HOME), Path(settings.HOME) / "postgres", *_USUAL_DATA_FOLDERS)
    return folder.stat().st_dev in {place.stat().st_dev for place in places if place.exists()}


def shortfall(folder: Path, size: int) -> int:
    """Return how many more free bytes it would take to write this many there."""
    # A database may lie on any disk, so none is filled to the brim.
    reserve = RESERVE if shares_database_disk(folder) else RESERVE // 8
    return max(0, size + reserve - shutil.disk_usage(folder).free)


def require(folder: Path, size: int = 0) -> None:
    if short := shortfall(folder, size):
        raise ClickException(
            f"The backup was skipped, so that it would not fill the disk of {folder}. Free "
            f"{short // 10**6 + 1:,} MB there, or keep the backups on another disk."
        )


def size_of_dump() -> int:
    """Return the most that a dump can take. It has no indexes, but spells bytes out in hex."""
    tables = _number(
        "SELECT sum(pg_table_size(oid)) FROM pg_class "
        "WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace"
    )
    return tables * 5 // 4 + size_of(Path(settings.SEALS))


def size_of_database() -> int:
    return _number("SELECT pg_database_size(current_database())")


def size_of(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # the sealer replaces its files all the time
            size += path.stat().st_size if path.is_file() else 0
    return size


def _number(query: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return int(cursor.fetchone()[0])
