"""A backup is a folder: the database, which holds the attachments too, and the seals."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from click import ClickException
from django.conf import settings
from django.db import connection
from django.utils import timezone
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from casino.database import programs
from tables.files.atomic import write_whole

FORMAT = 1
_DUMP, _MANIFEST = "database.dump", "manifest.json"


def make(into: Path) -> Path:
    """Dealing goes on meanwhile. The folder gets its name only once it is whole."""
    from audit.models import Segment
    from audit.seals import sealer
    from audit.seals.folder import Folder
    from tables.models import House

    if House._meta.db_table not in connection.introspection.table_names():
        raise ClickException("The database holds no house to back up.")
    if Segment.objects.exists() and not Folder.ours().signer():
        raise ClickException(f"The house's seals are not in {settings.SEALS}. Check PITBOOK_HOME.")
    into.mkdir(mode=0o700, parents=True, exist_ok=True)
    done = into / f"pitbook-{timezone.now():%Y%m%dT%H%M%S.%fZ}"
    with TemporaryDirectory(dir=into, prefix=".partial-") as name:
        folder = Path(name) / "backup"
        folder.mkdir(mode=0o700)
        # The seals first, so that no checkpoint in the backup is ahead of its database.
        with sealer.exclusively() as seals:
            if seals.path.exists():
                shutil.copytree(seals.path, folder / "seals")
        # The job queue is left out: the sweep finds whatever its messages asked for.
        _run("pg_dump", "--format=custom", "--exclude-schema=pgmq", f"--file={folder / _DUMP}")
        manifest = {"format": FORMAT, "files": _digests(folder)}
        write_whole(folder / _MANIFEST, json.dumps(manifest, indent=1))
        os.sync()
        folder.rename(done)
    return done


def prune(folder: Path, kept: int) -> None:
    for manifest in sorted(folder.glob(f"pitbook-*Z/{_MANIFEST}"))[:-kept]:
        shutil.rmtree(manifest.parent)


def check(backup: Path) -> None:
    try:
        manifest = json.loads((backup / _MANIFEST).read_bytes())
        format, named = manifest["format"], dict(manifest["files"])
    except (OSError, ValueError, LookupError, TypeError):
        raise ClickException(f"{backup} is not a backup: it has no readable {_MANIFEST}.") from None
    if format != FORMAT:
        raise ClickException(f"{backup} was made by a later release of Pitbook.")
    found = _digests(backup)
    for name in (_DUMP, *named):
        if name not in found or found[name] != named.get(name):
            raise ClickException(f"The backup is damaged: {name} is missing or has changed.")


def load(backup: Path, keep_seals: bool) -> None:
    """Into an empty database, as its owner."""
    seals = Path(settings.SEALS)
    if connection.introspection.table_names():
        raise ClickException("The database is not empty. Restore into a new home or database.")
    if any(seals.glob("*")) and not keep_seals:
        raise ClickException(
            f"{seals} holds a house's seals. For a rehearsal, give another PITBOOK_HOME. If that "
            "house has stopped and lost its database, add --keep-seals."
        )
    _run("pg_restore", "--single-transaction", "--no-owner", "--no-acl", str(backup / _DUMP))
    if (backup / "seals").exists() and not any(seals.glob("*")):
        shutil.copytree(backup / "seals", seals, dirs_exist_ok=True)
        (seals / "signing-key").chmod(0o600)


def _digests(folder: Path) -> dict[str, str]:
    digests = {}
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        digests[path.relative_to(folder).as_posix()] = digest
    return digests


def _run(program: str, *arguments: str) -> None:
    connection.ensure_connection()
    folder = programs.find(connection.connection.info.server_version // 10_000)
    place = conninfo_to_dict(os.environ["DATABASE_URL"])
    secret = {"PGPASSWORD": str(place.pop("password"))} if "password" in place else {}
    command = [str(folder / program), f"--dbname={make_conninfo('', **place)}", *arguments]
    done = subprocess.run(command, env=os.environ | secret, capture_output=True, text=True)
    if done.returncode:
        raise ClickException(f"{program} failed: {done.stderr.strip()}")
