import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from click import ClickException
from django.utils import timezone

from audit.core.jobs import folders
from audit.core.jobs.scheduled import Failed
from audit.integrity.seals import operating, sealer
from audit.models import Job
from casino.backups import disk_space, dumps, rotation, tasks
from casino.database import programs
from casino.database.cluster import OWNER, RUNTIME
from casino.server.certificates import Authority
from tests.audit.inbox.looking import update_inbox
from tests.casino.servers import as_superuser, new_cluster
from tests.forms import submit
from tests.pit import eventually, nets
from tests.releases.frozen import RELEASES
from tests.served import PITBOOK, Served, environment, pitbook

DISPUTE = "/admin/audit/dispute/1/change/"


def reports(served):
    manager = served.caller("manager")
    eventually(lambda: manager.get("shifts/11/report/").status_code == 200)
    return [manager.get(f"shifts/{n}/report/", params={"format": "csv"}).text for n in (1, 6, 11)]


@pytest.mark.slow
def test_a_backup_taken_while_dealing_restores_to_the_same_reports(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    with Served(old, "--demo", "--demo-tables=3") as served:
        before, authority = reports(served), Authority.make(old / "tls", ["pit.test"])
        submit(
            served.office("auditor"), DISPUTE, "#file", files={"file": ("still.txt", b"frame 12")}
        )
        served.table(0).deal("Ah 6d")
        dealing = [*PITBOOK, "simulate", "--table=BJ2", "--pace=0.01", "--rounds=500"]
        with subprocess.Popen(dealing, env=environment(old)) as dealer:
            eventually(lambda: served.table(1).state()["round"])
            backup = Path(pitbook(old, "backup", tmp_path / "backups").stdout.strip())
            assert dealer.poll() is None
            dealer.terminate()

    assert "and verified" in pitbook(new, "restore", backup).stdout
    assert (new / "tls" / authority.path.name).read_bytes() == authority.path.read_bytes()
    assert "not empty" in pitbook(new, "restore", backup).stderr
    shutil.copytree(old / "seals", tmp_path / "live/seals")
    assert "--keep-seals" in pitbook(tmp_path / "live", "restore", backup).stderr
    assert not (tmp_path / "live/seals/epochs.json").exists()
    assert "and verified" in pitbook(tmp_path / "live", "restore", backup, "--keep-seals").stdout
    assert (
        "seals are not in"
        in pitbook(new, "backup", tmp_path, PITBOOK_SEALS=str(tmp_path / "no")).stderr
    )
    assert "Epoch 2" in pitbook(new, "verify", "--replay").stdout
    shutil.copy(old / "demo.json", new)
    with Served(new, "--demo") as served:
        assert reports(served) == before
        assert nets(served.table(0).play("Ks")) == {1: "150.00"}
        auditor = served.office("auditor")
        link = next(
            word for word in auditor.get(DISPUTE).text.split('"') if word.startswith("?file")
        )
        assert auditor.get(DISPUTE + link).content == b"frame 12"

    with (backup / "database.dump").open("ab") as dump:
        dump.write(b"!")
    assert (
        "database.dump is missing or has changed"
        in pitbook(tmp_path / "x", "restore", backup).stderr
    )


@pytest.fixture
def folder(table, settings, tmp_path):
    """Where a house with no settings keeps its dumps."""
    settings.HOME = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def disk(monkeypatch, tmp_path):
    """Sets the size of the disk, beyond its reserve. The dumps on it count against that."""

    def resize(size):
        def usage(path):
            return SimpleNamespace(
                free=disk_space.RESERVE + size - disk_space.size_of(tmp_path / "backups")
            )

        monkeypatch.setattr(shutil, "disk_usage", usage)

    return resize


def dumps_in(folder):
    return sorted(folder.glob("pitbook-*"))


def test_a_house_makes_one_dump_a_day_unasked(folder):
    tasks.backup()
    tasks.backup()
    [made] = dumps_in(folder)
    dumps.check(made)
    assert disk_space.size_of(made) < disk_space.size_of_dump()
    Job.objects.update(succeeded=timezone.now() - timedelta(days=2))
    tasks.backup()
    assert len(dumps_in(folder)) == 2


@pytest.mark.slow
def test_fewer_are_kept_beside_the_database_and_only_its_own_are_removed(folder, monkeypatch):
    first = rotation.make_daily()
    spared = [
        dumps.make(folder, {"reason": "asked for"}),
        dumps.make(folder, {"reason": "daily", "database": "another house's"}),
        rotation.make_before_migration("0099"),
        shutil.copytree(first, folder / "pitbook-20000101T000000.000000Z"),
        shutil.copytree(RELEASES[0].backup, folder / "pitbook-20010101T000000.000000Z"),
    ]
    daily = [rotation.make_daily() for _ in range(3)]
    assert dumps_in(folder) == sorted(spared + daily)
    monkeypatch.setattr(disk_space, "shares_database_disk", lambda folder: False)
    daily.append(rotation.make_daily())
    assert dumps_in(folder) == sorted(spared + daily)


def test_the_dump_just_made_is_kept_though_the_clock_has_stepped_back(folder, settings):
    settings.BACKUPS_KEPT = 1
    rotation.make_daily()
    with mock.patch.object(timezone, "now", return_value=timezone.now() - timedelta(days=9)):
        made = rotation.make_daily()
    assert dumps_in(folder) == [made]


def test_a_tight_disk_loses_its_oldest_dump_and_a_full_one_skips_loudly(folder, disk, office):
    old = [rotation.make_daily() for _ in range(2)]
    disk(disk_space.size_of_dump() + disk_space.size_of(old[1]))
    new = rotation.make_daily()
    assert dumps_in(folder) == [old[1], new]
    disk(disk_space.size_of_dump())
    tasks.backup()
    assert sorted(folder.iterdir()) == [old[1], new]
    update_inbox()
    assert "The backup was skipped" in office("manager").get("/admin/").text
    with pytest.raises(ClickException, match=r"was not migrated.*was skipped"):
        rotation.make_before_migration("0099")


def test_a_dump_is_given_up_if_the_disk_fills_meanwhile(folder, monkeypatch):
    free = iter([10 * disk_space.RESERVE])
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=next(free, 0)))
    with pytest.raises(ClickException, match="was skipped"):
        dumps.make(folder, {})
    assert list(folder.iterdir()) == []


@pytest.mark.slow
def test_a_migration_that_keeps_failing_keeps_its_first_dump_for_a_month(folder):
    made = [rotation.make_before_migration(target) for target in ("0098", "0099", "0099", "0099")]
    assert dumps_in(folder) == [made[1], made[3]]
    os.utime(made[1], (0, (timezone.now() - timedelta(days=31)).timestamp()))
    daily = rotation.make_daily()
    assert dumps_in(folder) == [made[3], daily]


def test_nothing_is_written_to_the_mount_point_of_a_disk_that_is_away(folder, settings, tmp_path):
    mount = tmp_path / "mount"
    settings.BACKUPS, settings.SEALS_COPY = mount / "dumps", mount / "checkpoints"
    sealer.seal()
    rotation.make_daily()
    mount.rename(tmp_path / "away")
    mount.mkdir()
    for job in (rotation.make_daily, sealer.seal):
        with pytest.raises(ClickException, match="Mount its disk"):
            job()
    assert list(mount.iterdir()) == []
    settings.BACKUPS.mkdir()
    (settings.BACKUPS / folders.MARK).touch()  # as the message says, for a new disk
    assert rotation.make_daily().parent == settings.BACKUPS


def test_a_disk_that_is_listed_but_was_never_mounted_is_refused(
    folder, settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(folders, "FSTAB", tmp_path / "fstab")
    folders.FSTAB.write_text(
        f"# disks\nUUID=1 / ext4\nUUID=2 {tmp_path}/usb\\040disk ext4 nofail\n"
    )
    settings.BACKUPS = settings.SEALS = tmp_path / "usb disk/pitbook"
    for job in (rotation.make_daily, sealer.seal):
        with pytest.raises(ClickException, match="usb disk, which is not mounted"):
            job()
    assert not (tmp_path / "usb disk").exists()


def test_seals_that_are_away_get_no_new_key_unless_the_old_is_said_to_be_lost(folder, settings):
    sealer.seal()
    settings.SEALS.rename(folder)
    with pytest.raises(Failed, match="disk may be away"):
        sealer.seal()
    with pytest.raises(ClickException, match="--key-is-lost"):
        operating.open_epoch("Sealing stopped")
    assert not settings.SEALS.exists()
    assert operating.open_epoch("The disk died", key_is_lost=True)["epoch"] == 2


@pytest.mark.slow
@pytest.mark.parametrize("is_external", [False, True])
def test_a_house_is_dumped_as_it_was_before_it_is_migrated(tmp_path, is_external):
    release, cluster = RELEASES[0], new_cluster(tmp_path / "home")
    home = cluster.home.path
    shutil.copytree(release.backup / "seals", home / "seals")
    with ExitStack() as running:
        running.enter_context(cluster.running())
        assert pitbook(home, "migrate").returncode == 0
        assert not (home / "backups").exists(), "an empty database is not worth a dump"
        as_superuser(cluster, "DROP DATABASE pitbook", database="postgres")
        release.load(cluster, "pitbook")
        as_superuser(cluster, f"GRANT pg_read_all_data TO {RUNTIME}", database="pitbook")
        command, urls = ["seals", "keys"], {}
        if is_external:
            command, urls = ["migrate"], {"DATABASE_URL": cluster.url(RUNTIME)}
            urls["PITBOOK_OWNER_DATABASE_URL"] = cluster.url(OWNER)
        else:
            running.close()
        refused = pitbook(home, *command, **urls, PITBOOK_BACKUPS=str(home / "seals/keys.txt"))
        assert (refused.returncode, "was not migrated" in refused.stderr) == (1, True)
        assert [pitbook(home, *command, **urls).returncode for _ in range(2)] == [0, 0]
    [made] = dumps_in(home / "backups")

    def migrations(dump):
        read = [programs.find(None) / "pg_restore", "-a", "-tdjango_migrations", "-f-"]
        rows = subprocess.check_output([*read, dump / "database.dump"], text=True)
        return re.findall(r"(?m)^\d+\t(\w+\t\w+)", rows)

    assert migrations(made) == migrations(release.backup) != []
    if not is_external:
        assert "and verified" in pitbook(tmp_path / "again", "restore", made).stdout
        assert not (tmp_path / "again/backups").exists()
