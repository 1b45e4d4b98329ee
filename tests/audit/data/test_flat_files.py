import csv
import io
from datetime import date
from decimal import Decimal

import duckdb
import pytest
from django.db import OperationalError

from audit.data import flat_files
from audit.integrity.verifying import whole
from audit.models import Result, Round
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Event, Venue
from tests.forms import submit
from tests.served import pitbook
from tests.tables.blackjack.test_other_games import FLUSH

NAMES = ("shifts", "rounds", "wagers")


def loaded(house, folder, name, query):
    answer = house.callers["manager"].get(f"files/{name}/?{query}")
    (path := folder / f"{name}.csv").write_bytes(answer.content)
    return duckdb.read_csv(str(path))


def test_duckdb_loads_each_with_no_options_and_gets_the_reports_totals(house, nights, tmp_path):
    saving.save_venue(venue := Venue(name='=The "Bell"; upstairs,\u00e5'), None)
    nights.table("PUB", venue=venue)
    for day, code in (1, "BJ1"), (1, "PUB"), (2, "BJ1"), (3, "BJ1"):
        nights.work(date(2026, 6, day), code, rounds=8)
    sweep()
    own = Result.objects.exclude(gaming_day=date(2026, 6, 3))
    totals = {
        f"{name}__sum": sum(scale * Decimal(each.report.figures[name]) for each in own)
        for name, scale in {"wagered": 100, "hand_win": 100, "win": 100, "rounds": 1}.items()
    }
    files = {n: loaded(house, tmp_path, n, "first=2026-06-01&last=2026-06-02") for n in NAMES}
    for file in files.values():
        sums = file.aggregate("round(100 * sum(wagered)), round(100 * sum(hand_win))").fetchall()[0]
        assert sums == (totals["wagered__sum"], totals["hand_win__sum"])
        types = dict(zip(file.columns, map(str, file.types), strict=True))
        assert (types["gaming_day"], types["shift"]) == ("DATE", "BIGINT")
    assert files["shifts"].aggregate("round(100 * sum(win))").fetchall()[0] == (totals["win__sum"],)
    assert len(files["rounds"].filter("status = 'settled'")) == totals["rounds__sum"]
    assert files["shifts"].aggregate("max(venue)").fetchall()[0] == (f"'{venue.name}",)


def test_a_corrected_round_has_its_last_figures_and_an_open_one_no_row(house, table):
    first = table.deal("T 9 8 ?? stand T")["round"]["id"]
    table.bet({1: 50})
    corrected = {"correction": "replace", "position": 3, "entry": "K", "round": first}
    table.accept("corrections", corrected | house.approval())
    rows = list(csv.DictReader(io.StringIO(house.callers["auditor"].get("files/wagers/").text)))
    assert [(row["outcome"], row["hand_win"]) for row in rows] == [("win", "-100.00")]


def test_a_wager_has_the_line_that_paid_it_and_what_the_house_staked(house):
    house.ready_table("BJ1", "free-stakes").deal("8 9 8 ?? split K stand K stand K", {1: 10})
    house.ready_table("BJ2", "classic-peek", FLUSH).deal("2h 9 3h ?? 4h", {1: 10})
    rows = csv.DictReader(io.StringIO(house.callers["auditor"].get("files/wagers/").text))
    assert [(row["stake"], row["free"], row["net"], row["line"]) for row in rows] == [
        ("10.00", "0.00", "-10.00", ""),
        ("0.00", "10.00", "0.00", ""),
        ("10.00", "0.00", "25.00", "flush"),
    ]


def test_the_page_gives_english_columns_in_any_language_and_is_on_the_record(nights, office):
    nights.work(date(2026, 6, 1))
    manager = office("manager")
    manager.defaults["HTTP_ACCEPT_LANGUAGE"] = "hu"
    answer = submit(manager, "/files/", first="2026-06-01", last="2026-06-01", file="rounds")
    assert answer.getvalue().startswith(b"round,table,venue,shift,gaming_day,")
    assert Event.objects.filter(kind="export").count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_command_writes_what_the_route_does(demo, name):
    day = demo.caller("manager").get("shifts/").json()["results"][0]["gaming_day"]
    done = pitbook(demo.home, "export", name, "--first", day, "--last", day, "--format", "csv")
    routed = demo.caller("manager").get(f"files/{name}/?first={day}").text
    assert done.stdout.splitlines() == routed.splitlines()
    assert len(routed.splitlines()) > 1


def test_a_file_comes_whole_with_its_length_or_not_at_all(house, office, monkeypatch):
    def fails_half_way(name, shifts):
        yield b"round\r\n"
        raise OperationalError

    whole = house.callers["manager"].get("files/rounds/")
    assert int(whole.headers["Content-Length"]) == len(whole.content) > 0
    monkeypatch.setattr(flat_files, "pieces", fails_half_way)
    assert house.callers["manager"].get("files/rounds/").status_code == 503
    assert Event.objects.filter(kind="export").count() == 1


def test_the_three_files_agree_on_a_shift_that_is_open_in_the_middle_of_a_round(house, table):
    table.deal("5 9 6 ?? double T T", {1: 30})
    table.deal("T T 9 6 9 ?? K", {1: 100, 2: 10})  # the first seat has lost already
    for name in NAMES:
        rows = list(
            csv.DictReader(io.StringIO(house.callers["auditor"].get(f"files/{name}/").text))
        )
        assert [(row["wagered"], row["hand_win"]) for row in rows] == [("60.00", "-60.00")], name


def test_rows_that_an_earlier_release_indexed_give_the_same_files(house, table):
    first = table.deal("T 9 8 ?? stand T")["round"]["id"]
    table.bet({1: 50})
    corrected = {"correction": "replace", "position": 3, "entry": "K", "round": first}
    table.accept("corrections", corrected | house.approval())
    files = [house.callers["auditor"].get(f"files/{name}/").text for name in NAMES]
    for name, file in zip(NAMES, files, strict=True):
        Round.objects.update(payouts=None)
        assert whole.verify().faults == []
        assert house.callers["auditor"].get(f"files/{name}/").text == file
        assert "100.00" in file


def test_verify_holds_the_payouts_that_the_files_are_made_from_to_the_trail(house, table):
    lost, won = (table.deal(f"T 9 {c} ?? stand T")["round"]["id"] for c in "8K")
    sweep()
    Round.objects.filter(pk=lost).update(payouts=Round.objects.get(pk=won).payouts)
    assert whole.verify().faults == [
        f"The list's row for round {lost} differs from the trail. Run `pitbook rebuild`."
    ]
