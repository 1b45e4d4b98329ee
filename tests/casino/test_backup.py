import shutil
import subprocess
from pathlib import Path

import pytest

from casino import backups
from tests.forms import submit
from tests.pit import eventually, nets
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
        before = reports(served)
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


def test_only_the_oldest_whole_backups_are_pruned(tmp_path):
    for name in ("pitbook-1Z", "pitbook-2Z", "pitbook-3Z", "other"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "manifest.json").touch()
    backups.prune(tmp_path, 2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["other", "pitbook-2Z", "pitbook-3Z"]
