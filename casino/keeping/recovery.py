"""Making a home's database again from an archive, as it was at a moment."""

import shutil
import tarfile
import zlib
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from click import ClickException

from casino.database.cluster import OWNER, Cluster, hand_over
from casino.home import Home
from casino.keeping import seals
from casino.keeping.archive import PASSWORDS, Chain


def recover(archive: Path, home: Home, moment: datetime | None, keep_seals: bool) -> None:
    """With no moment, as far as the archive goes. The home gets nothing unless it all works."""
    if Cluster(home).exists:
        raise ClickException(f"{home.path} has a database. Restore into a new home.")
    seals.check_room(home.seals, keep_seals)
    chain = _chain_for(archive, moment)
    home.create()
    with TemporaryDirectory(dir=home.path, prefix=".recovering-") as name:
        cluster = Cluster(Home(Path(name)))
        _lay_out(chain, cluster, moment)
        _replay(cluster)
        seals.put_back(archive / "seals", home.seals)
        for part in (*PASSWORDS, cluster.data.name):
            (cluster.home.path / part).replace(home.path / part)


def _chain_for(archive: Path, moment: datetime | None) -> Chain:
    chains = Chain.each_in(archive)
    if fit := [chain for chain in chains if moment is None or chain.since <= moment]:
        return fit[-1]
    raise ClickException(f"The archive begins at {chains[0].since:%Y-%m-%dT%H:%M:%S.%fZ}.")


def _lay_out(chain: Chain, cluster: Cluster, moment: datetime | None) -> None:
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
    settings = {"restore_command": "false", "hot_standby": "off"}  # the log is in its place
    if moment:
        settings |= {
            "recovery_target_time": moment.isoformat(" "),
            "recovery_target_action": "promote",
        }
    with (cluster.data / "postgresql.auto.conf").open("a", encoding="utf-8") as file:
        file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
    (cluster.data / "recovery.signal").touch()
    hand_over(cluster.data)


def _replay(cluster: Cluster) -> None:
    try:
        with cluster.running(), psycopg.connect(cluster.url(OWNER), autocommit=True) as owner:
            for name in (
                "restore_command",
                "hot_standby",
                "recovery_target_time",
                "recovery_target_action",
            ):
                owner.execute(f"ALTER SYSTEM RESET {name}")
    except ClickException:
        said = cluster.log.read_text(errors="replace") if cluster.log.exists() else ""
        if "before configured recovery target" in said:
            raise ClickException(
                "The archive does not reach that moment. Leave out --to for all that it has."
            ) from None
        if not said:
            raise
        raise ClickException(f"PostgreSQL could not recover it:\n{said[-2000:]}") from None
