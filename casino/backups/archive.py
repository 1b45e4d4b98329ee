"""Incremental backups of the embedded database, by PostgreSQL's own programs.

An archive is a folder with the seals and one or two chains. A chain is a copy of the cluster, by
pg_basebackup, and all the write-ahead log since then, by pg_receivewal.
"""

import hashlib
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

import psycopg
from click import ClickException

from audit.core.jobs import folders
from casino.backups import disk_space, seals, whole_folders
from casino.database import programs
from casino.database.cluster import OWNER, RUNTIME, Cluster
from casino.server import certificates
from tables.files.atomic import write_whole

FORMAT = 1
PASSWORDS = [f"{role}.password" for role in (OWNER, RUNTIME)]
_FACTS, _UNTIL = "chain.json", "until"
_LEAST_LOG = 2**30  # bytes, before a chain is long enough to be worth a new copy


class Chain(NamedTuple):
    path: Path
    since: datetime  # the earliest moment that it can be restored to
    lineage: list[str]

    @classmethod
    def each_in(cls, archive: Path) -> list[Self]:
        chains = []
        for path in sorted(archive.glob(f"chain-*/{_FACTS}")):
            try:
                facts = json.loads(path.read_bytes())
                if facts["format"] != FORMAT:
                    raise ClickException(f"{archive} was made by a later release of Pitbook.")
                chains.append(
                    cls(path.parent, datetime.fromisoformat(facts["since"]), facts["lineage"])
                )
            except (ValueError, LookupError, TypeError):
                raise ClickException(f"The archive is damaged: {path} cannot be read.") from None
        return chains

    @property
    def log(self) -> Path:
        return self.path / "wal"

    @property
    def until(self) -> datetime:
        """The latest moment that its log should reach."""
        try:
            return datetime.fromisoformat((self.path / _UNTIL).read_text(encoding="ascii"))
        except (OSError, ValueError):
            raise ClickException(
                f"The archive is damaged: {self.path / _UNTIL} cannot be read."
            ) from None


def top_up(cluster: Cluster, archive: Path) -> None:
    """Bring the archive up to now. It costs what has changed since the last time."""
    from tables.floor.failover import breaks

    seals.require_key()
    chains, lineage = Chain.each_in(archive), list(breaks.lineage())
    if chains and chains[-1].lineage != lineage:
        raise ClickException(
            f"{archive} is of another database, or of this one before a restore. Use a new folder."
        )
    with psycopg.connect(cluster.url(OWNER), autocommit=True) as owner:
        source = _Source(cluster, owner, archive)
        # A new chain would move the slot on, and so break the chain that it was kept for.
        folders.claim(archive, was_used=source.has_a_slot() and not chains)
        whole_folders.remove_abandoned(archive)
        disk_space.require(archive)
        seals.write_key(seals.copy(archive / "seals"), archive / "seals")
        certificates.copy_authorities(cluster.home.path, archive)
        is_unbroken = source.has_a_sound_slot()
        if chains and is_unbroken:
            source.receive(chains[-1])
            if not source.has_outgrown(chains[-1]):
                return
        disk_space.require(archive, disk_space.size_of_database())
        new = source.begin_chain(lineage, keeps_slot=is_unbroken)
    if chains and is_unbroken:  # so that no moment falls between the two
        shutil.copytree(new.log, chains[-1].log, dirs_exist_ok=True)
        write_whole(chains[-1].path / _UNTIL, new.until.isoformat())
    for old in chains[:-1]:
        shutil.rmtree(old.path)


def retire(cluster: Cluster, archive: Path) -> None:
    with psycopg.connect(cluster.url(OWNER), autocommit=True) as owner:
        _Source(cluster, owner, archive).drop_slot()


class _Source:
    """The running cluster. A replication slot makes it keep the log that the archive lacks."""

    def __init__(self, cluster: Cluster, owner: psycopg.Connection, archive: Path) -> None:
        self.cluster, self.owner, self.archive = cluster, owner, archive
        self.slot = "archive_" + hashlib.sha256(bytes(archive.resolve())).hexdigest()[:16]

    def has_a_slot(self) -> bool:
        slot = "SELECT FROM pg_replication_slots WHERE slot_name = %s"
        return bool(self.owner.execute(slot, [self.slot]).rowcount)

    def has_a_sound_slot(self) -> bool:
        """Return whether the slot still has all its log. PostgreSQL gives up one far behind."""
        sound = "SELECT FROM pg_replication_slots WHERE slot_name = %s AND wal_status <> 'lost'"
        return bool(self.owner.execute(sound, [self.slot]).rowcount)

    def has_outgrown(self, chain: Chain) -> bool:
        return disk_space.size_of(chain.log) > max(disk_space.size_of_database(), _LEAST_LOG)

    def begin_chain(self, lineage: list[str], keeps_slot: bool) -> Chain:
        path = self.archive / f"chain-{datetime.now(UTC):%Y%m%dT%H%M%S.%fZ}"
        try:
            with whole_folders.building(path) as folder:
                if not keeps_slot:
                    self.drop_slot()
                    self.owner.execute(
                        "SELECT pg_create_physical_replication_slot(%s, true)", [self.slot]
                    )
                copy = f"--pgdata={folder / 'base'}", "--format=tar", "--compress=gzip:1"
                self._run("pg_basebackup", *copy, "--wal-method=none", "--checkpoint=fast")
                chain = Chain(folder, datetime.now(UTC), lineage)
                chain.log.mkdir()
                self.receive(chain)
                for name in PASSWORDS:
                    write_whole(folder / name, self.cluster.home.secret(name))
                version = self.owner.info.server_version // 10_000
                facts = {
                    "since": chain.since.isoformat(),
                    "lineage": lineage,
                    "postgresql": version,
                }
                write_whole(folder / _FACTS, json.dumps({"format": FORMAT} | facts, indent=1))
        except BaseException:
            self.drop_slot()  # it may have moved on from where the last chain ends
            raise
        return chain._replace(path=path)

    def receive(self, chain: Chain) -> None:
        # Recovery to a moment stops at the first commit after it, so there has to be one.
        commit = "SELECT pg_logical_emit_message(true, 'pitbook', '')"
        until = datetime.now(UTC)
        self.owner.execute(commit)
        [(end,)] = self.owner.execute("SELECT pg_current_wal_lsn()::text")
        self.owner.execute(commit)  # and the program stops only once it is past its end
        place = f"--directory={chain.log}", f"--slot={self.slot}"
        self._run("pg_receivewal", *place, f"--endpos={end}", "--synchronous", "--no-loop")
        write_whole(chain.path / _UNTIL, until.isoformat())

    def drop_slot(self) -> None:
        self.owner.execute(
            "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots "
            "WHERE slot_name = %s",
            [self.slot],
        )

    def _run(self, program: str, *arguments: str) -> None:
        version = self.owner.info.server_version // 10_000
        url = self.cluster.url(OWNER)
        programs.run(
            version, program, url, *arguments, watchdog=lambda: disk_space.require(self.archive)
        )
