from datetime import date
from decimal import Decimal

import pytest

from audit.core import indexing
from audit.disputes import steps
from audit.integrity.verifying import round_rows, whole
from audit.models import Job, Report, Result, Round, Shift
from audit.reports.views import REPORTS
from audit.shifts import figures
from audit.shifts.stored import figures_of, rounds_of
from audit.shifts.tasks import rebuild, sweep
from tables.records.payloads import agrees_with, encoded
from tests.audit import tampering
from tests.audit.books import example
from tests.audit.downloads import fetch
from tests.audit.inbox.looking import update_inbox
from tests.forms import soup

COPY_OF_ROUND = """
    CREATE TEMP TABLE copied AS SELECT * FROM audit_round;
    UPDATE copied SET id = 'BJ1-999', "table" = '{table}';
    INSERT INTO audit_round SELECT * FROM copied"""


def test_rebuilding_the_search_tables_gives_the_same_figures(house, office):
    example(house)
    office("auditor").post("/reports/sign/")
    before = [fetch(house, "csv", path) for path in ("shifts/1/report/", "reports/pit/")]
    rebuild()
    assert [fetch(house, "csv", path) for path in ("shifts/1/report/", "reports/pit/")] == before
    assert Report.objects.count() == 1


def test_an_altered_report_is_found(superuser, house):
    example(house)
    tampering.unguard(superuser)
    superuser.execute("""UPDATE audit_report SET figures = figures || '{"win": "1"}'""")
    assert "is not the one that the house's stream names" in whole.verify().faults[0]
    assert house.callers["manager"].get("shifts/1/report/").json()["status"] == "altered"


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE audit_result SET win = 1",
        "UPDATE audit_shift SET hand_win = 1",
        "DELETE FROM audit_dispute",
        "DELETE FROM audit_round",
        "UPDATE audit_round SET hand_win = 1",
        "UPDATE audit_round SET dealers = '{}'",
        "UPDATE audit_round SET happened = '{split}'",
        "UPDATE audit_round SET began = began - interval '1 day'",
        COPY_OF_ROUND.format(table="BJ1"),
        COPY_OF_ROUND.format(table="BJ9"),
    ],
)
def test_an_altered_list_is_found_and_rebuilt(superuser, house, change):
    round = example(house).table.state()["round"]["id"]
    steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
    sweep()
    superuser.execute(change)
    [fault] = whole.verify().faults
    assert "pitbook rebuild" in fault
    indexing.forget()
    sweep()
    assert whole.verify().faults == []


def test_a_failed_job_is_shown_and_logged_and_retried(monkeypatch, office, books, caplog):
    books.table.close_shift()
    with monkeypatch.context() as patch:
        patch.setattr(figures.ShiftFigures, "figures", lambda self: Decimal(1) / 0)
        sweep()
    update_inbox()
    told = soup(office("manager").get("/admin/")).select_one("[data-kind=failed-job] .text").text
    assert told.endswith("will be tried again. The server's log says why.")
    assert "DivisionByZero" in caplog.text
    assert books.figures("rounds") == [0]
    assert not Job.objects.exists()


def test_rounds_that_are_not_listed_yet_or_only_in_part_are_not_missed(monkeypatch, table):
    monkeypatch.setattr(round_rows, "_AT_ONCE", 2)
    for _ in range(5):
        table.deal("T 9 8 ?? stand T")
    table.deal("T 9")
    assert whole.verify().faults == []
    indexing.catch_up()
    table.play("8 ?? stand T")
    table.deal("T")
    assert whole.verify().faults == []


def test_a_signed_report_outlasts_a_damaged_trail_but_not_a_later_fact(
    caplog, superuser, house, office
):
    books = example(house)
    office("auditor").post("/reports/sign/")
    tampering.alter(superuser, '"net":"-1250.00"', '"net":"-1.00"')
    indexing.forget()
    sweep()
    report = house.callers["manager"].get("shifts/1/report/").json()
    assert (report["version"], report["status"]) == (1, "final")
    assert "is signed and stays as it is" in caplog.text
    amended = {"shift": 1, "figure": "drop", "amount": "7500", "reason": "A recount"}
    books.table.accept("amendments", amended | books.witness, by=books.cashier)
    assert books.figures("drop") == ["7500.00"]


def test_every_figure_that_a_report_stores_is_described(house):
    example(house)
    report = Report.objects.get()
    described = encoded(figures_of(report))
    assert agrees_with(described, report.figures)
    # Only a counted table's report stores the rest.
    assert not any(described[name] for name in described.keys() - report.figures.keys())
    assert list(map(encoded, rounds_of(report))) == report.rounds


def test_a_report_that_does_not_exist_is_an_error(house):
    manager = house.callers["manager"]
    assert "The reports are: pit, floor" in manager.get("reports/month/").json()["detail"]
    titles = [manager.get(f"reports/{each.name}/?format=json").json()["title"] for each in REPORTS]
    assert titles == [each.title for each in REPORTS]


def test_several_processes_rebuild_the_rows_that_one_made(nights):
    nights.table("PUB")
    for day, code in (1, "BJ1"), (1, "PUB"), (2, "BJ1"):
        nights.work(date(2026, 6, day), code, rounds=2)
    sweep()
    lists = [model.objects.order_by("pk").values() for model in (Result, Round, Shift)]
    before = [list(each.all()) for each in lists]
    rebuild(processes=2)
    assert [list(each.all()) for each in lists] == before
    assert len(before[0]) == Report.objects.count() == 3
