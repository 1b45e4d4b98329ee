"""The dumps that a house makes by itself: one each day, and one before each migration.

Such a dump's manifest says which database made it, why, and under what name. No other is removed.
"""

import json
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from click import ClickException
from django.conf import settings

from audit.core.jobs import folders
from casino.backups import dumps, room, seals
from casino.backups.partial import clear_remains
from tables.floor.failover import breaks

KEPT, KEPT_BESIDE_DATABASE = 14, 3
MIGRATION_KEPT = timedelta(days=30)  # not for ever, since it may hold someone who was erased
_DAILY, _MIGRATION = "daily", "migration to "


def make_daily() -> Path:
    seals.require_key()
    folder = _folder()
    earlier = _made_here(folder, _DAILY)
    _make_room(folder, earlier[:-1])
    made = dumps.make(folder, _label(_DAILY))
    usual = KEPT_BESIDE_DATABASE if room.shares_database_disk(folder) else KEPT
    for old in earlier[::-1][(settings.BACKUPS_KEPT or usual) - 1 :]:
        _remove(old)
    for old in _made_here(folder, _MIGRATION):
        if made.stat().st_mtime - old.stat().st_mtime > MIGRATION_KEPT.total_seconds():
            _remove(old)
    return made


def make_before_migration(target: str) -> Path:
    """The first dump for this target stays too, since a failed attempt may have got half-way."""
    try:
        folder = _folder()
        earlier, attempts = _made_here(folder, _MIGRATION), _made_here(folder, _MIGRATION + target)
        _make_room(folder, _made_here(folder, _DAILY)[:-1])
        made = dumps.make(folder, _label(_MIGRATION + target))
    except (ClickException, OSError) as error:
        raise ClickException(
            f"The database was not migrated, because no dump of it could be made first. {error}\n"
            "PITBOOK_BACKUPS names the folder for it."
        ) from None
    for old in set(earlier) - set(attempts[:1]):
        _remove(old)
    return made


def place() -> Path:
    return Path(settings.BACKUPS or Path(settings.HOME) / "backups")


def _folder() -> Path:
    if settings.BACKUPS:
        folders.claim(place())
    place().mkdir(mode=0o700, exist_ok=True)
    clear_remains(place())
    return place()


def _label(reason: str) -> dict[str, str]:
    return {"database": breaks.lineage()[0], "reason": reason}


def _made_here(folder: Path, reason: str) -> list[Path]:
    """Return this database's own dumps whose reason begins so, the oldest first."""
    found, database = [], breaks.lineage()[0]
    for manifest in sorted(folder.glob(f"pitbook-*/{dumps.MANIFEST}")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            stated = json.loads(manifest.read_bytes())
            is_ours = (stated["database"], stated["name"]) == (database, manifest.parent.name)
            if is_ours and str(stated["reason"]).startswith(reason):
                found.append(manifest.parent)
    return found


def _make_room(folder: Path, spare: list[Path]) -> None:
    """Remove the oldest of these until a new dump fits, unless it would not fit even so."""
    size = room.size_of_dump()
    if room.lacking(folder, size) <= sum(map(room.size_of, spare)):
        for old in spare:
            if room.lacking(folder, size):
                _remove(old)


def _remove(dump: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(dump)
