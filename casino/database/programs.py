"""Finding PostgreSQL's programs, or installing them where the machine has none."""

import asyncio
import os
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import click
import platformdirs

from casino.database import connecting
from casino.environment import Environment

OLDEST = 15
INSTALLED_BY_DEFAULT = 17
_USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find(major: int | None) -> Path:
    """Return the programs' folder for a major version, or with None for the newest that will do."""
    versions = {version: folder for folder in _candidates() if (version := _version(folder))}
    if major is None and max(versions, default=0) >= OLDEST:
        major = max(versions)
    return versions.get(major or 0) or _install(major or INSTALLED_BY_DEFAULT)


def run(
    major: int,
    program: str,
    url: str,
    *arguments: str,
    watchdog: Callable[[], None] = lambda: None,
) -> None:
    """Run a program on a database. `watchdog` is called every second, and may raise to stop it."""
    where, environment = connecting.for_program(url)
    command = [str(find(major) / program), where, *arguments]
    with (
        TemporaryFile("w+", errors="replace") as message,
        subprocess.Popen(command, env=environment, stdout=message, stderr=message) as process,
    ):
        try:
            while process.returncode is None:
                watchdog()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)
        finally:
            process.kill()
        if process.returncode:
            message.seek(0)
            raise click.ClickException(f"{program} failed: {message.read().strip()}")


def _cache() -> Path:
    if chosen := Environment().cache:
        return chosen
    # Root's own folders are closed to the user that PostgreSQL will run as.
    root = os.geteuid() == 0
    return (platformdirs.site_cache_path if root else platformdirs.user_cache_path)("pitbook")


def _candidates() -> list[Path]:
    """Return the folders to try, the preferred one last."""
    folders = [ready.parent / "bin" for ready in _cache().glob("postgresql-*/ready")]
    if Environment().system_postgres:
        folders += [folder for pattern in _USUAL_PLACES for folder in Path("/").glob(pattern)]
        if initdb := shutil.which("initdb"):
            folders.append(Path(initdb).resolve().parent)
    return folders


def _version(folder: Path) -> int | None:
    try:
        message = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True)
    except OSError:
        return None
    number = re.search(r"\(PostgreSQL\) (\d+)", message.stdout)
    return int(number[1]) if number and (folder / "initdb").exists() else None


def _install(major: int) -> Path:
    import rattler

    prefix = _cache() / f"postgresql-{major}"
    click.echo(f"Installing PostgreSQL {major} from conda-forge into {prefix}", err=True)

    async def fetch(downloads: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {major}.*"],
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)

    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=prefix.parent) as downloads:
            asyncio.run(fetch(Path(downloads)))
        (prefix / "ready").touch()
    except Exception as error:
        raise click.ClickException(
            f"PostgreSQL {major} is not installed, and fetching it failed: {error}\n"
            "Install it with the system's package manager, or set DATABASE_URL."
        ) from error
    finally:
        os.umask(umask)
    return prefix / "bin"
