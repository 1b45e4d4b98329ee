"""A dump is a folder: the database, with its attachments, the seals and the TLS authorities."""

import hashlib
import json
import re
import shutil
import subprocess
from contextlib import suppress
from itertools import islice
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryFile
from typing import IO, cast

from click import ClickException
from django.conf import settings
from django.db import connection
from django.utils import timezone

from casino.backups import disk_space, seals, whole_folders
from casino.database import connecting, programs
from casino.server import certificates
from tables.files.atomic import write_whole

FORMAT = 1
_DUMP, MANIFEST = "database.dump", "manifest.json"
_NEWER_SETTING = b"SET transaction_timeout = 0;\n"  # PostgreSQL 15 and 16 do not know it


def holds_a_house() -> bool:
    from tables.models import House

    return House._meta.db_table in connection.introspection.table_names() and House.objects.exists()


def make(into: Path, label: dict[str, str]) -> Path:
    """Make a dump while dealing goes on, and return its folder."""
    done = into / f"pitbook-{timezone.now():%Y%m%dT%H%M%S.%fZ}"
    with whole_folders.building(done) as folder:
        disk_space.require(into, disk_space.size_of_dump())
        key, version = seals.copy(folder / "seals"), _server_version()
        # The job queue is left out: the sweep finds whatever its messages asked for.
        options = "--format=custom", "--exclude-schema=pgmq", f"--file={folder / _DUMP}"
        url = connecting.django_conninfo()
        programs.run(version, "pg_dump", url, *options, watchdog=lambda: disk_space.require(into))
        seals.write_key(key, folder / "seals")  # last, so that a killed backup hardly ever has it
        certificates.copy_authorities(Path(settings.HOME), folder)
        manifest = {"format": FORMAT, "name": done.name, **label, "postgresql": version}
        write_whole(folder / MANIFEST, json.dumps(manifest | {"files": _digests(folder)}, indent=1))
    return done


def check(backup: Path) -> None:
    try:
        manifest = json.loads((backup / MANIFEST).read_bytes())
        format, named = manifest["format"], dict(manifest["files"])
    except (OSError, ValueError, LookupError, TypeError):
        raise ClickException(f"{backup} is not a backup: it has no readable {MANIFEST}.") from None
    if format != FORMAT:
        raise ClickException(f"{backup} was made by a later release of Pitbook.")
    found = _digests(backup)
    for name in (_DUMP, *named):
        if name not in found or found[name] != named.get(name):
            raise ClickException(f"The backup is damaged: {name} is missing or has changed.")


def load(backup: Path, keep_seals: bool) -> None:
    """Restore a dump into an empty database, as its owner."""
    if connection.introspection.table_names():
        raise ClickException("The database is not empty. Restore into a new home or database.")
    seals.check_place(Path(settings.SEALS), keep_seals)
    _restore(backup / _DUMP)
    seals.put_back(backup / "seals", Path(settings.SEALS))
    certificates.copy_authorities(backup, Path(settings.HOME))


def _restore(dump: Path) -> None:
    """Pipe the dump through pg_restore as SQL, so that an older server can load it too."""
    with dump.open("rb") as file:  # its header names the version, which older manifests do not
        stated = [int(each) for each in re.findall(rb"\0([1-9][0-9])[.a-z]", file.read(400))]
    folder = programs.find(max([*stated[:1], _server_version()]))
    where, environment = connecting.for_program(connecting.django_conninfo())
    to_sql = [str(folder / "pg_restore"), "-1", "--no-owner", "--no-acl", "--file=-", str(dump)]
    load = [str(folder / "psql"), where, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]
    with (
        TemporaryFile() as message,
        subprocess.Popen(to_sql, stdout=PIPE, stderr=message) as reading,
        subprocess.Popen(
            load, stdin=PIPE, stdout=DEVNULL, stderr=message, env=environment
        ) as loading,
    ):
        sql, database = cast(IO[bytes], reading.stdout), cast(IO[bytes], loading.stdin)
        with suppress(BrokenPipeError), sql, database:
            database.writelines(line for line in islice(sql, 50) if line != _NEWER_SETTING)
            shutil.copyfileobj(sql, database)
        if loading.wait() or reading.wait():
            message.seek(0)
            cause = message.read().decode(errors="replace").strip()
            raise ClickException(f"Nothing was restored: {cause}")


def _digests(folder: Path) -> dict[str, str]:
    digests = {}
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        digests[path.relative_to(folder).as_posix()] = digest
    return digests


def _server_version() -> int:
    connection.ensure_connection()
    return int(connection.connection.info.server_version // 10_000)
