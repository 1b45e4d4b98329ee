"""Reports, files and `verify` beside a real standby, which lags, dies and is promoted."""

from datetime import date
from threading import Timer

import pytest
from click import ClickException
from django.db.backends.signals import connection_created
from django.test import override_settings

from audit.core import standby
from audit.data import flat_files
from audit.integrity.verifying import whole
from audit.models import Result, Round
from audit.shifts.tasks import sweep
from casino.database import connecting
from casino.database.cluster import RUNTIME
from tables.models import Lineage
from tests.audit.downloads import page_of
from tests.casino.servers import as_superuser, copy_for_standby, new_cluster
from tests.pit import eventually
from tests.served import pitbook

DAYS = "?first=2026-06-01&last=2026-06-30"
REPORTS = (
    *(f"reports/{name}/{DAYS}" for name in ("pit", "floor", "exceptions", "dealers", "access")),
    *(f"reports/advice/{DAYS}", f"luck/{DAYS}"),
)
FILES = (
    *REPORTS,
    *(f"files/{name}/{DAYS}" for name in flat_files.FILES),
    *(f"patron-reports/{name}/{DAYS}" for name in ("ratings", "cash")),
    *("reports/morning/?day=2026-06-01", f"luck/{DAYS}&format=jsonl"),
)


class Beside:
    """The standby, and what this process has asked of it."""

    def __init__(self, server, house, caplog):
        self.server, self.house, self.caplog, self.visits = server, house, caplog, 0

    def count(self, connection, **signal):
        self.visits += "IS_STANDBY" in connection.settings_dict

    def asked(self, work):
        """Return the work's result, whether it went to the standby, and any complaint."""
        self.visits, standby._resting_until = 0, 0
        self.caplog.clear()
        return work(), self.visits > 0, " ".join(self.caplog.messages)

    def file(self, path=f"files/rounds/{DAYS}"):
        answer = self.house.callers["auditor"].get(path + "&format=csv" * ("format" not in path))
        assert answer.status_code == 200, answer.text
        return answer.text.splitlines()[1:]  # a title may have the time

    def rounds(self):
        file, went, complaint = self.asked(self.file)
        return len(file), went, complaint

    def pause(self):
        as_superuser(self.server, "SELECT pg_wal_replay_pause()")
        state = "SELECT pg_get_wal_replay_pause_state()"
        eventually(lambda: as_superuser(self.server, state) == [("paused",)])

    def resume(self):
        as_superuser(self.server, "SELECT pg_wal_replay_resume()")


@pytest.fixture
def beside(cluster, database, nights, settings, caplog, monkeypatch, tmp_path):
    nights.work(date(2026, 6, 1), rounds=3)
    sweep()
    copy_for_standby(cluster, server := new_cluster(tmp_path / "standby"))
    monkeypatch.setattr(standby, "WAIT", 60)  # however busy the machine is
    monkeypatch.setattr(standby, "_resting_until", 0)
    with server.running():
        settings.STANDBY = connecting.for_standby(server.url(RUNTIME, database))
        beside = Beside(server, nights.house, caplog)
        connection_created.connect(beside.count)
        yield beside
        connection_created.disconnect(beside.count)


@pytest.mark.slow
def test_it_gives_reports_files_and_verify_and_nothing_that_is_signed(
    beside, office, cluster, database, tmp_path
):
    there = [beside.asked(lambda path=path: beside.file(path)) for path in FILES]
    with override_settings(STANDBY={}):
        assert there == [(beside.file(path), True, "") for path in FILES]
    as_json = beside.asked(lambda: beside.house.callers["auditor"].get(f"luck/{DAYS}").status_code)
    assert as_json == (200, True, "")
    auditor = office("auditor")
    for path in ("reports/?day=2026-06-01", f"patrons/reports/cash/{DAYS}", *REPORTS):
        assert beside.asked(lambda path=path: auditor.get(f"/{path}").status_code) == (
            200,
            True,
            "",
        )
    for path in (page_of(1), "/month/"):
        assert beside.asked(lambda path=path: auditor.get(path).status_code) == (200, False, "")
    assert beside.asked(lambda: auditor.post(f"/reports/sign/{DAYS}"))[1:] == (False, "")
    assert beside.asked(lambda: whole.verify().faults) == ([], False, "")

    Result.objects.update(win=1)
    urls = {
        "DATABASE_URL": cluster.url(RUNTIME, database),
        "PITBOOK_STANDBY_DATABASE_URL": beside.server.url(RUNTIME, database),
    }
    checked = pitbook(tmp_path / "home", "verify", **urls)
    assert (checked.returncode, checked.stderr) == (1, "")
    assert "The standby's copy was checked" in checked.stdout
    assert "row for shift 1 differs" in checked.stdout


@pytest.mark.slow
def test_whatever_befalls_it_the_file_is_whole_and_the_log_says_why(beside, nights, monkeypatch):
    beside.pause()
    nights.work(date(2026, 6, 2), rounds=1)
    Timer(0.5, beside.resume).start()
    assert beside.rounds() == (4, True, ""), "it is waited for"

    beside.pause()
    nights.work(date(2026, 6, 3), rounds=1)
    with monkeypatch.context() as patch:
        patch.setattr(standby, "WAIT", 0.1)
        rounds, _, complaint = beside.rounds()
        assert (rounds, "has not caught up" in complaint) == (5, True)
        beside.visits = 0
        assert (len(beside.file()), beside.visits) == (5, 0), "it is left to rest"
        Round.objects.filter(shift=3).delete()
        found = beside.asked(lambda: whole.verify(may_use_standby=True))[0]
        assert (len(found.faults), found.from_standby) == (1, False)
    beside.resume()

    def cut_off(name, shifts, pieces=flat_files.pieces):
        if standby.is_in_use():
            yield b"longer than the file\r\n" * 100
            ours = f"FROM pg_stat_activity WHERE usename = '{RUNTIME}'"
            as_superuser(beside.server, f"SELECT pg_terminate_backend(pid, 10000) {ours}")
        yield from pieces(name, shifts)

    with monkeypatch.context() as patch:
        patch.setattr(flat_files, "pieces", cut_off)
        rounds, _, complaint = beside.rounds()
        assert (rounds, "in place of the standby" in complaint) == (4, True)

    Lineage.objects.update(timeline="another")  # as a standby of a former primary has it
    rounds, _, complaint = beside.rounds()
    assert (rounds, "not known to follow" in complaint) == (4, True)

    as_superuser(beside.server, "SELECT pg_promote()")
    nights.work(date(2026, 6, 4), rounds=1)
    rounds, went, complaint = beside.rounds()
    assert (rounds, went, "not in hot standby" in complaint) == (5, False, True)

    beside.server._server.ask_to_stop()
    beside.server._server.wait(60)
    rounds, went, complaint = beside.rounds()
    assert (rounds, went, "refused" in complaint) == (5, False, True)


def test_a_url_that_cannot_be_read_is_refused_without_its_password():
    with pytest.raises(ClickException, match="PITBOOK_STANDBY_DATABASE_URL") as refusal:
        connecting.for_standby("postgresql://pitbook:SECRET%zz@db2/pitbook")
    assert "SECRET" not in refusal.value.message
