"""Making a home's database again from an archive, as it was at a moment."""

import re
import shutil
import tarfile
import zlib
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from click import ClickException

from casino.backups import seals
from casino.backups.archive import PASSWORDS, Chain
from casino.database.cluster import OWNER, Cluster, chown_for_postgres
from casino.home import Home
from casino.server import certificates

_RECOVERING = {
    "restore_command": "false",  # the log is in its place already
    "hot_standby": "off",
    "recovery_target_action": "promote",
    "recovery_target_time": "",
}


def recover(archive: Path, home: Home, moment: datetime | None, keep_seals: bool) -> datetime:
    """Restore to a moment, or else to the archive's end, and return it. It is all or nothing.

    PostgreSQL takes a damaged log for one that ends there, unless it is told where to get to.
    """
    if Cluster(home).exists:
        raise ClickException(f"{home.path} has a database. Restore into a new home.")
    seals.check_place(home.seals, keep_seals)
    chain = _chain_for(archive, moment)
    if (moment := moment or chain.until) > chain.until:
        raise ClickException(
            f"The archive does not reach that moment. It ends at {_written(chain.until)}."
        )
    home.create()
    with TemporaryDirectory(dir=home.path, prefix=".recovering-") as name:
        cluster = Cluster(Home(Path(name)))
        _lay_out(chain, cluster, moment)
        _replay(cluster)
        seals.put_back(archive / "seals", home.seals)
        certificates.copy_authorities(archive, home.path)
        for part in (*PASSWORDS, cluster.data.name):
            (cluster.home.path / part).replace(home.path / part)
    return moment


def _chain_for(archive: Path, moment: datetime | None) -> Chain:
    chains = Chain.each_in(archive)
    if fit := [chain for chain in chains if moment is None or chain.since <= moment]:
        return fit[-1]
    raise ClickException(f"The archive begins at {_written(chains[0].since)}.")


def _written(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S.%fZ}"


def _lay_out(chain: Chain, cluster: Cluster, moment: datetime) -> None:
    cluster.data.mkdir(mode=0o700)
    try:
        with tarfile.open(chain.path / "base/base.tar.gz") as base:
            base.extractall(cluster.data, filter="data")
        for name in PASSWORDS:
            shutil.copy(chain.path / name, cluster.home.path)
    except (OSError, EOFError, tarfile.TarError, zlib.error) as error:
        raise ClickException(f"The archive cannot be unpacked: {error}") from None
    for segment in sorted(chain.log.iterdir(), reverse=True):  # a whole one replaces its partial
        shutil.copy(segment, cluster.data / "pg_wal" / segment.name.removesuffix(".partial"))
    settings = _RECOVERING | {"recovery_target_time": moment.isoformat(" ")}
    with (cluster.data / "postgresql.auto.conf").open("a", encoding="utf-8") as file:
        file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
    (cluster.data / "recovery.signal").touch()
    chown_for_postgres(cluster.data)


def _replay(cluster: Cluster) -> None:
    try:
        with cluster.running(), psycopg.connect(cluster.url(OWNER), autocommit=True) as owner:
            for name in _RECOVERING:
                owner.execute(f"ALTER SYSTEM RESET {name}")
    except ClickException:
        log = cluster.log.read_text(errors="replace") if cluster.log.exists() else ""
        if not log:
            raise
        raise ClickException(
            f"The archive is damaged, and nothing was restored. {cause_in(log)}"
        ) from None


def cause_in(log: str) -> str:
    """Say from PostgreSQL's log why a recovery failed, and how far it got if it got anywhere."""
    if reached := re.findall(r"last completed transaction was at log time (.*)", log):
        return f"Its log breaks off at {reached[-1]}. Give --to a moment before that."
    causes = re.findall(r"(?:FATAL|PANIC): ++(?!the database system)(.*)", log)
    return f"PostgreSQL says: {' '.join(causes[-1:])}."
