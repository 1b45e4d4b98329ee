from decimal import Decimal

import pytest

from audit import following, tasks
from audit.disputes import steps
from audit.models import Job, Report
from audit.reports import figures
from audit.verifying import whole
from tests.audit import tampering
from tests.audit.books import example
from tests.audit.downloads import fetch


def test_rebuilding_the_search_tables_gives_the_same_figures(house, office):
    example(house)
    office("auditor").post("/reports/sign/")
    before = [fetch(house, "csv", path) for path in ("shifts/1/report/", "reports/pit/")]
    following.forget()
    tasks.sweep()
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
    ],
)
def test_an_altered_list_is_found_and_rebuilt(superuser, house, change):
    round = example(house).table.state()["round"]["id"]
    steps.open_dispute(house.staff["supervisor"], round, 1, 100, "A claim")
    tasks.sweep()
    superuser.execute(change)
    [fault] = whole.verify().faults
    assert "pitbook rebuild" in fault
    following.forget()
    tasks.sweep()
    assert whole.verify().faults == []


def test_a_failed_job_shows_its_cause_and_is_retried(monkeypatch, office, books):
    books.table.close_shift()
    with monkeypatch.context() as patch:
        patch.setattr(figures.Reckoning, "figures", lambda self: Decimal(1) / 0)
        tasks.sweep()
    assert "DivisionByZero" in office("manager").get("/admin/").text
    assert books.figures("rounds") == [0]
    assert not Job.objects.exists()
