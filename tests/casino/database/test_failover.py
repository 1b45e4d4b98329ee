"""A real standby is promoted in the middle of play."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.casino.faults import Client
from tests.casino.servers import Pair
from tests.forms import soup
from tests.pit import eventually
from tests.served import pitbook

pytestmark = pytest.mark.slow

FILL = {"type": "fill", "chips": {"100": 5}}


def test_a_synchronous_standby_takes_over_with_every_acknowledged_entry(tmp_path):
    with Pair(tmp_path, synchronous=True) as pair, ThreadPoolExecutor(3) as pool:
        served, stop = pair.served, threading.Event()
        tables = served.table(0), served.table(1), served.unused_table("classic-peek")
        clients = [Client(served, each.code, [each.token] * 2, each.code) for each in tables]
        dealing = [pool.submit(client.run, stop) for client in clients]
        try:
            eventually(lambda: min(len(client.acknowledged) for client in clients) > 15)
            pair.kill_primary()
            eventually(lambda: served.http.get("/healthz").status_code == 503)
            time.sleep(1)
            assert served.http.get("/healthz").status_code == 503, "a standby cannot take a card"
            before = max(len(client.acknowledged) for client in clients)
            pair.promote()
            eventually(lambda: min(len(client.acknowledged) for client in clients) > before + 15)
        finally:
            stop.set()
        for client, done in zip(clients, dealing, strict=True):
            done.result()
            stored = {(e["seq"], e.get("key")) for e in pair.events(f"stream = '{client.table}'")}
            assert set(client.acknowledged) <= stored
        assert served.http.get("/healthz").status_code == 200
        [noticed] = eventually(lambda: pair.events("kind = 'break'"))
        assert noticed["entry"]["cause"] == "promotion"
        checked = pitbook(served.home, "verify", "--replay", **pair.urls)
        assert checked.returncode == 0, checked.stdout
        assert "took over" in checked.stdout
    assert "Traceback" not in served.log.read_text()


def test_after_a_standby_that_was_behind_no_number_is_given_twice_and_the_pit_is_told(tmp_path):
    with Pair(tmp_path, synchronous=False) as pair:
        served = pair.served
        table, supervisor = served.table(0), served.caller("supervisor")

        def take_numbers():
            slip = table.accept("slips", FILL, by=supervisor)["slip"]["number"]
            table.accept(f"slips/{slip}/confirm", by=served.caller("cashier"))
            claim = {"round": round, "seat": 1, "amount": "5", "claim": "Paid short"}
            dispute = table.accept("disputes", claim, by=supervisor)["dispute"]
            return slip, dispute, table.accept("shift/change", by=supervisor)["shift"]["id"]

        round = table.deal("A 6 K")["round"]["id"]
        pair.fall_behind()
        lost = take_numbers()
        pair.kill_primary()
        pair.promote()
        eventually(lambda: all(served.client().get("/healthz").is_success for _ in range(6)))
        time.sleep(1)  # after which each connection is looked at before it is used
        again = take_numbers()

        [noticed] = pair.events("kind = 'break'")
        blocks = [noticed["entry"]["skipped"][name] for name in ("slip", "dispute", "shift")]
        assert [block["last"] + 1 for block in blocks] == list(again)
        assert all(old <= block["last"] for old, block in zip(lost, blocks, strict=True))
        pit = served.office("supervisor")
        told = soup(pit.get("/pit/")).select_one("#break")
        assert f"slips {lost[0]}\u2013{again[0] - 1}" in told.text
        token = told.select_one("[name=csrfmiddlewaretoken]")["value"]
        pit.post(told.form["action"], data={"csrfmiddlewaretoken": token})
        assert soup(pit.get("/pit/")).select_one("#break") is None
        assert (
            pitbook(
                served.home, "seals", "new-epoch", "--reason=Failover", "--yes", **pair.urls
            ).returncode
            == 0
        )
        assert pitbook(served.home, "verify", "--replay", **pair.urls).returncode == 0
        assert len(pair.events("kind = 'break'")) == 1
