"""PITBOOK_KILLS and PITBOOK_SEED make a longer or another run. `-s` shows its score."""

import os
import signal
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import psycopg
import pytest

from tests.casino.faults import Client, Killer, Redis
from tests.forms import soup, submit
from tests.pit import eventually
from tests.served import Served, needs, pitbook

pytestmark = pytest.mark.slow
KILLS = int(os.environ.get("PITBOOK_KILLS", "14"))
SEED = os.environ.get("PITBOOK_SEED", "1")
TABLES = 8


def clients_of(served):
    admin = served.office("admin")
    for keys in served.keys["tables"]:
        page = submit(admin, "/admin/tables/device/add/", table=keys["table"], name="Second")
        tokens = keys["token"], soup(page).select_one("#token").text
        yield Client(served, keys["table"], tokens, f"{SEED} {keys['table']}")


def kill_while_dealing(killer, clients):
    stop = threading.Event()

    def entries():
        return sum(len(client.acknowledged) for client in clients)

    with ThreadPoolExecutor(len(clients)) as pool:
        runs = [pool.submit(client.run, stop) for client in clients]
        try:
            for number in range(KILLS):
                # Most kills wait for play to go on, so that they meet entries on their way.
                if number % 4:
                    enough = entries() + 40
                    eventually(lambda n=enough: entries() > n or any(r.done() for r in runs), 180)
                if any(run.done() for run in runs):
                    break
                victims = Killer.VICTIMS
                killer.kill(victims[number] if victims[number:] else killer.random.choice(victims))
        finally:
            stop.set()
    for run in runs:
        run.result()


def test_nothing_acknowledged_is_lost_or_doubled_whatever_is_killed(tmp_path):
    needs("redis-server")
    with (
        Redis(tmp_path) as redis,
        Served(
            tmp_path / "home", "--demo", f"--demo-tables={TABLES}", CELERY_BROKER_URL=redis.url
        ) as served,
    ):
        killer, clients = Killer(served, redis, SEED), list(clients_of(served))
        kill_while_dealing(killer, clients)
        supervisor, manager = served.member("supervisor")["token"], served.caller("manager")
        for client in clients:
            client.http = served.client()
            closed = client._answer("POST", "shift/close", supervisor, "closing", {})
            path = f"shifts/{closed.headers['Pitbook-Shift']}/report/"
            eventually(lambda path=path: manager.get(path).status_code == 200, 120)
            report = manager.get(path).json()
            assert (report["rounds"], report["mismatches"]) == (client.rounds, [])
            assert Decimal(report["hand_win"]) == client.hand_win
            with psycopg.connect(served.keys["database_url"]) as database:
                stored = database.execute(
                    "SELECT seq, key FROM tables_event WHERE stream = %s AND key <> 'closing' "
                    "AND kind <> 'refusal' ORDER BY seq",
                    [client.table],
                )
                assert stored.fetchall() == client.acknowledged
        assert pitbook(served.home, "verify", "--replay").returncode == 0
    assert killer.kills.total() == KILLS
    entries = sum(len(client.acknowledged) for client in clients)
    print(f"\n{entries} entries; {killer.kills}; {sum((c.mischief for c in clients), Counter())}")


def deals(table):
    return table.send("shoes").status_code == 201


def test_the_back_office_comes_back_after_it_is_killed(tmp_path):
    with Served(tmp_path / "home", "--demo", "--demo-tables=1") as served:
        manager = served.office("manager")
        for process in served.children():
            if "casino.web.office:application" in process.cmdline():
                process.kill()
        eventually(lambda: "The back office's server stopped" in served.log.read_text())
        eventually(lambda: manager.get("/reports/").status_code == 200)


def test_with_the_database_away_the_answer_is_503_and_it_recovers_by_itself(tmp_path):
    with Served(tmp_path / "home", "--demo", "--demo-tables=1") as served:
        table, manager = served.table(0), served.office("manager")
        served.process.send_signal(signal.SIGSTOP)  # or it would start PostgreSQL again at once
        try:
            Killer(served, None, SEED).kill("postgres")
            eventually(lambda: not deals(table))
            assert table.refuse("shoes", status=503) == "database-away"
            assert served.http.get("/healthz").status_code == 503
            page = manager.get("/reports/")
            assert (page.status_code, page.text[:21]) == (503, "The database is away.")
        finally:
            served.process.send_signal(signal.SIGCONT)
        eventually(lambda: deals(table) and manager.get("/reports/").status_code == 200)


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=200m,mode=700", "small", disk]
    ).returncode:
        pytest.skip("Only root can mount a small disk.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_with_the_disk_full_the_answer_is_503_and_it_recovers_by_itself(tmp_path, small_disk):
    served = Served(small_disk / "home", "--demo", "--demo-tables=1")
    served.log = tmp_path / "log"
    with served:
        table, filler = served.table(0), small_disk / "filler"
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(200_000_000))
        before = table.state()["seq"]
        taken = next(n for n in range(5000) if not deals(table))
        statuses = Counter(table.send("shoes").status_code for _ in range(50))
        assert set(statuses) - {201} == {503}
        filler.unlink()
        eventually(lambda: deals(table))
        assert table.state()["seq"] == before + taken + statuses[201] + 1
        assert pitbook(served.home, "verify").returncode == 0
