"""The real command, with its real web server, worker and database."""

import csv
import io
import re
import signal
import socket
import stat
import subprocess
from decimal import Decimal

import pytest

from casino.demo.players import Players
from tests.forms import confirmed, option, soup, submit
from tests.pit import Caller, Dealing, eventually, nets
from tests.served import ROOT, Served, is_alive, needs, pitbook

pytestmark = pytest.mark.slow


def test_a_shift_is_dealt_closed_and_downloaded(demo):
    table, players = demo.unused_table("las-vegas"), Players("a shift")
    state, rounds = table.state(), {}
    while len(rounds) < 25:
        state = table.accept(*players.next_call(state))
        if state["round"] and state["round"]["status"] == "settled":
            rounds[state["round"]["id"]] = -sum(map(Decimal, nets(state).values()))
    path, manager = f"shifts/{table.close_shift()}/report/", demo.caller("manager")
    eventually(lambda: manager.get(path).status_code == 200)
    text = manager.get(path, params={"format": "csv"}).content.decode("utf-8-sig")
    figures = {row[0]: row[1] for row in reversed(list(csv.reader(io.StringIO(text)))) if row[1:]}
    assert (figures["Rounds"], figures["Mismatches"]) == ("25", "0")
    assert Decimal(figures["Hand win"]) == sum(rounds.values())


def test_the_readmes_round_works_as_written(demo):
    needs("curl")
    table = demo.unused_table("classic-peek")
    script = re.search(r"```sh\n(TOKEN=.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    script = re.sub(r"^TOKEN=.*", f"TOKEN={table.token}", script)
    script = script.replace("http://127.0.0.1:8000", demo.url).replace("BJ3", table.code)
    done = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True, check=True)
    assert '"status":"settled"' in done.stdout
    lines = table.state()["round"]["seats"][0]["payouts"]
    assert {line["kind"]: line["net"] for line in lines} == {
        "insurance": "100.00",
        "main": "-100.00",
    }


def test_the_demo_has_a_history_that_the_sweep_reconciles(demo):
    manager = demo.caller("manager")
    eventually(lambda: manager.get("shifts/1/report/").status_code == 200)
    assert manager.get("shifts/1/report/").json()["rounds"] > 0
    assert stat.S_IMODE((demo.home / "demo.json").stat().st_mode) == 0o600


def test_verify_works_beside_a_running_server(demo):
    done = pitbook(demo.home, "verify")
    assert (done.returncode, "intact" in done.stdout) == (0, True)


def test_one_seed_deals_the_same_rounds_twice(demo):
    code = demo.table(5).code
    arguments = ["simulate", f"--table={code}", "--rounds=5", "--pace=0", "--seed=7"]
    first, second = (pitbook(demo.home, *arguments, PYTHONHASHSEED=n).stdout for n in "12")
    assert f"{code}: rounds 5," in first
    assert first == second


def test_a_taken_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = pitbook(tmp_path, "serve", "--demo", f"--port={taken.getsockname()[1]}")
    assert done.returncode == 1
    assert "already in use" in done.stderr
    assert "Traceback" not in done.stderr


def sign_in(browser, username, password):
    answer = submit(browser, "/admin/login/?next=/admin/", username=username, password=password)
    assert answer.status_code == 302


def set_up_in_the_admin(browser):
    admin = "/admin/tables"
    sign_in(browser, "boss", "a long password")
    person = {"name": "Dealer One", "username": "one", "number": "7", "new_pin": "4321"}
    person |= {"roles": ["dealer", "supervisor"], "new_password": "another long one"}
    submit(browser, f"{admin}/staff/add/", **person)
    asked = submit(browser, f"{admin}/ruleset/add/", name="ours", blackjack_pays="2:1")
    confirmed(browser, asked)  # the game favours the player
    rules = option(browser.get(f"{admin}/table/add/"), "rules", "ours v1")
    submit(browser, f"{admin}/table/add/", code="t1", rules=rules, min_bet="5", max_bet="9000")
    device = submit(browser, f"{admin}/device/add/", table="T1", name="Tablet")
    staff = option(browser.get(f"{admin}/stafftoken/add/"), "staff", "Dealer One")
    own = submit(browser, f"{admin}/stafftoken/add/", staff=staff, name="Podium")
    return [soup(page).select_one("#token").text for page in (device, own)]


def test_a_real_house_is_set_up_from_nothing_and_survives_being_killed(tmp_path):
    home = tmp_path / "house"
    assert "pitbook init" in pitbook(home, "serve").stderr
    answers = "Casino\njpy\nasia/tokyo\n\nboss\na long password\na long password\n"
    assert pitbook(home, "init", input=answers).returncode == 0

    with Served(home, PITBOOK_NO_FORKS="1") as served:
        device, own = set_up_in_the_admin(served.http)
        table = Dealing(served.http, device, "T1", Caller(served.http, own))
        table.open_shift()
        table.accept("dealer/sign-in", {"number": "7", "pin": "4321"})
        table.accept("shoes")
        table.deal("Ah 6d", {1: 500})
        children = served.children()
        served.process.kill()

    with Served(home, PITBOOK_NO_FORKS="1") as served:
        assert not any(map(is_alive, children))
        table.http = served.http
        assert nets(table.play("Ks ??")) == {1: "1000"}
        children = served.children()
        served.process.send_signal(signal.SIGINT)
        assert served.process.wait(60) == 0
        assert not any(map(is_alive, children))

    assert pitbook(home, "verify").returncode == 0
    assert "holds a real house" in pitbook(home, "serve", "--demo").stderr
    assert "never simulated" in pitbook(home, "simulate").stderr
