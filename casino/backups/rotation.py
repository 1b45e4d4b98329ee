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
from casino.backups import disk_space, dumps, seals
from casino.backups.whole_folders import remove_abandoned
from tables.floor.failover import breaks

KEPT, KEPT_BESIDE_DATABASE = 14, 3
MIGRATION_KEPT = timedelta(days=30)  # not for ever, since it may hold someone who was erased
_DAILY, _MIGRATION = "daily", "migration to "


def make_daily() -> Path:
    seals.require_key()
    folder = _folder()
    earlier = _made_here(folder, _DAILY)
    _free_space(folder, earlier[:-1])
    made = dumps.make(folder, _label(_DAILY))
    usual = KEPT_BESIDE_DATABASE if disk_space.shares_database_disk(folder) else KEPT
    for old in earlier[::-1][(settings.BACKUPS_KEPT or usual) - 1 :]:
        _remove(old)
    for old in _made_here(folder, _MIGRATION):
        if made.stat().st_mtime - old.stat().st_mtime > MIGRATION_KEPT.total_seconds():
            _remove(old)
    return made


def make_before_migration(target: str) -> Path:
    """Make a dump. The first for this target is kept too, since a failed try may get half-way."""
    try:
        folder = _folder()
        earlier, attempts = _made_here(folder, _MIGRATION), _made_here(folder, _MIGRATION + target)
        _free_space(folder, _made_here(folder, _DAILY)[:-1])
        made = dumps.make(folder, _label(_MIGRATION + target))
    except (ClickException, OSError) as error:
        raise ClickException(
            f"The database was not migrated, because no dump of it could be made first. {error}\n"
            "PITBOOK_BACKUPS names the folder for it."
        ) from None
    for old in set(earlier) - set(attempts[:1]):
        _remove(old)
    return made


def location() -> Path:
    return Path(settings.BACKUPS or Path(settings.HOME) / "backups")


def _folder() -> Path:
    if settings.BACKUPS:
        folders.claim(location())
    location().mkdir(mode=0o700, exist_ok=True)
    remove_abandoned(location())
    return location()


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


def _free_space(folder: Path, spare: list[Path]) -> None:
    """Remove the oldest of these until a new dump fits, unless it would not fit even so."""
    size = disk_space.size_of_dump()
    if disk_space.shortfall(folder, size) <= sum(map(disk_space.size_of, spare)):
        for old in spare:
            if disk_space.shortfall(folder, size):
                _remove(old)


def _remove(dump: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(dump)
