"""Recovery to a moment, from Pitbook's archive and from pgBackRest's."""

import shutil
from datetime import UTC, datetime, timedelta

import pytest

from casino.backups import whole_folders
from casino.backups.recovery import cause_in
from casino.database.cluster import Cluster
from casino.home import Home
from casino.server.certificates import Authority
from tests.casino.servers import as_superuser
from tests.pit import eventually
from tests.served import Served, pitbook


def now():
    return datetime.now(UTC).isoformat()


def round_in(home, keys_from):
    shutil.copy(keys_from / "demo.json", home)
    with Served(home, "--demo") as served:
        return served.table(0).state()["round"]


@pytest.mark.slow
def test_a_house_is_restored_to_a_moment_in_the_middle_of_a_round_and_verifies(tmp_path):
    home, archive = tmp_path / "home", tmp_path / "archive"
    with Served(home, "--demo", "--demo-tables=1", PITBOOK_ARCHIVE=str(archive)) as served:
        [first] = eventually(lambda: list(archive.glob("chain-*")))
        table, authority = served.table(0), Authority.make(home / "tls", ["pit.test"])
        table.deal("Ah 6d")
        moment = now()
        table.play("Ks")
        eventually(lambda: pitbook(home, "archive", archive).returncode == 0)
        archive.rename(tmp_path / "unmounted")
        archive.mkdir()
        (home / "folders.txt").unlink()  # the database's slot is enough to tell
        eventually(lambda: "Mount its disk" in pitbook(home, "archive", archive).stderr)
        archive.rmdir()  # which has to be empty
        (tmp_path / "unmounted").rename(archive)
        eventually(lambda: pitbook(home, "archive", archive).returncode == 0)
        assert list(archive.glob("chain-*")) == [first], "a top-up copies no database"
        # As when the archive has been away for so long that PostgreSQL gave up on it.
        as_superuser(
            Cluster(Home(home)),
            "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots",
        )
        table.deal("Th 5d 9s")
        eventually(lambda: pitbook(home, "archive", archive).returncode == 0)
        assert len(list(archive.glob("chain-*"))) == 2
        table.play("stand")
        eventually(lambda: pitbook(home, "archive", archive, "--last").returncode == 0)
        assert as_superuser(Cluster(Home(home)), "SELECT 1 FROM pg_replication_slots") == []

    def restore(name, *flags):
        done = pitbook(tmp_path / name, "restore", archive, *flags)
        return done.stdout + done.stderr

    later = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    assert "does not reach that moment" in restore("then", "--to", later)
    assert "The archive begins at" in restore("then", "--to=2020-01-01T00:00Z")
    assert "with its zone" in restore("then", "--to=2020-01-01 00:00")
    assert "and verified" in restore("then", "--to", moment)
    assert (tmp_path / "then/tls" / authority.path.name).read_text() == authority.path.read_text()
    assert "has a database" in restore("then")
    assert "took over" in pitbook(tmp_path / "then", "verify", "--replay").stdout
    assert round_in(tmp_path / "then", home)["seats"][0]["hands"][0]["cards"] == ["Ah"]
    assert "Use a new folder" in pitbook(tmp_path / "then", "archive", archive).stderr
    [*_, log] = sorted(archive.glob("chain-*/wal/*.partial"))
    whole = log.read_bytes()
    log.write_bytes(whole[:8192] + bytes(len(whole) - 8192))
    assert "damaged, and nothing was restored" in restore("latest")
    log.write_bytes(whole)
    assert "and verified" in restore("latest")
    assert round_in(tmp_path / "latest", home)["seats"][0]["hands"][0]["cards"] == ["Th", "9s"]


def test_a_failed_recovery_says_how_far_it_got_or_else_what_stopped_it():
    ended = "FATAL:  recovery ended before configured recovery target was reached\n"
    asked = "FATAL:  the database system is starting up\n"
    reached = "LOG:  last completed transaction was at log time 2026-03-01 20:15:00+00\n"
    assert "breaks off at 2026-03-01 20:15:00+00. Give --to" in cause_in(reached + ended)
    assert cause_in(ended + asked) == (
        "PostgreSQL says: recovery ended before configured recovery target was reached."
    )


def test_what_a_killed_backup_left_is_cleared_but_not_one_that_is_under_way(tmp_path):
    left = tmp_path / ".partial-killed/backup/seals"
    left.mkdir(parents=True)
    (left / "signing-key").touch()
    with whole_folders.building(tmp_path / "first") as first:
        assert not left.exists()
        with whole_folders.building(tmp_path / "second"):
            (first / "file").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "first", "second"]
