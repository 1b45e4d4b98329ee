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

from tables.trail.locks import Lock
from tests.casino.faults import Clerk, Client, Killer, Redis, answered
from tests.forms import filled_in, soup, submit
from tests.pit import eventually
from tests.served import Served, needs, pitbook

pytestmark = pytest.mark.slow
KILLS = int(os.environ.get("PITBOOK_KILLS", "8"))
SEED = os.environ.get("PITBOOK_SEED", "1")
TABLES = 8


def clients_of(served):
    admin = served.office("admin")
    for keys in served.keys["tables"]:
        page = submit(admin, "/admin/tables/device/add/", table=keys["table"], name="Second")
        tokens = keys["token"], soup(page).select_one("#token").text
        yield Client(served, keys["table"], tokens, f"{SEED} {keys['table']}")


def kill_while_working(killer, clients, clerk):
    stop = threading.Event()

    def entries():
        return sum(len(client.acknowledged) for client in clients)

    with ThreadPoolExecutor(len(clients) + 1) as pool:
        runs = [pool.submit(each.run, stop) for each in (*clients, clerk)]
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


def assert_each_form_counted_once(served, turns):
    def amounts(database, condition, figure):
        entry = "convert_from(body, 'UTF8')::json->'entry'"
        sql = f"SELECT ({entry}->>'{figure}')::numeric FROM trail WHERE {condition} ORDER BY seq"
        return [amount for (amount,) in database.execute(sql)]

    each_turn = list(range(1, turns + 1))
    answered(lambda: served.http.get("/healthz"))
    with psycopg.connect(served.keys["database_url"]) as database:
        assert amounts(database, "stream = 'house' AND kind = 'cage-cash'", "amount") == each_turn
        assert amounts(database, "stream = 'CAGE' AND kind = 'drop'", "cash") == each_turn
        hired = "SELECT number::int - 9000 FROM tables_staff WHERE number::int > 9000 ORDER BY id"
        assert [number for (number,) in database.execute(hired)] == each_turn


def test_nothing_acknowledged_is_lost_or_doubled_whatever_is_killed(tmp_path):
    needs("redis-server")
    redis, flags = Redis(tmp_path), ("--demo", f"--demo-tables={TABLES}")
    settings = {"CELERY_BROKER_URL": redis.url, "PITBOOK_WEB_WORKERS": "2"}
    settings["PITBOOK_JOB_SECONDS"] = "2"  # so that the kills meet jobs too
    settings["PITBOOK_NO_FORKS"] = "1"
    with redis, Served(tmp_path / "home", *flags, **settings) as served:
        killer, clients = Killer(served, redis, SEED), list(clients_of(served))
        kill_while_working(killer, clients, clerk := Clerk(served))
        assert_each_form_counted_once(served, clerk.turns)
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
    mischief = sum((client.mischief for client in clients), Counter())
    print(f"\n{entries} entries; {3 * clerk.turns} forms; {killer.kills}; {mischief}")


def deals(table):
    return table.send("shoes").status_code == 201


def test_a_form_that_the_back_office_dies_in_is_told_so_and_counts_on_a_reload(tmp_path):
    with (
        Served(tmp_path / "home", "--demo", "--demo-tables=1", PITBOOK_NO_FORKS="1") as served,
        psycopg.connect(served.keys["database_url"], autocommit=True) as other,
        ThreadPoolExecutor() as pool,
    ):
        cashier, paid = served.office("cashier"), {"patron": "R-1001", "amount": "77"}
        form = filled_in(cashier.get("/cage/cash/"), "#content form[method=post]") | paid
        with other.transaction():
            other.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.HOUSE.value])
            sent = pool.submit(cashier.post, "/cage/cash/", data=form)
            marked = "SELECT FROM pg_locks WHERE relation = 'audit_sentform'::regclass"
            eventually(lambda: other.execute(marked).rowcount)
            for process in served.children():
                if "casino.server.office:application" in process.cmdline():
                    process.kill()
            assert (sent.result().status_code, sent.result().text[:18]) == (
                503,
                "The server is busy",
            )
        eventually(lambda: "The back office's server stopped" in served.log.read_text())
        page = answered(lambda: cashier.post("/cage/cash/", data=form, follow_redirects=True))
        assert ("77.00" in page.text, "sent twice" in page.text) == (True, False)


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
