"""Heavy work is a job with a progress page."""

import pytest

from audit.core.documents import document, typesetting
from audit.core.jobs import runner
from audit.core.tasks import follow, run_background_jobs
from audit.integrity.tasks import seal
from audit.models import BackgroundJob, Report, Round, Shift
from audit.shifts import reconciling
from audit.shifts.tasks import sweep
from audit.shifts.views import report as report_page
from tables.floor.house import saving
from tables.models import Chip, Event, SetUpDue
from tests.audit.books import example
from tests.audit.downloads import pdf_text
from tests.forms import soup


def link(page, label):
    return soup(page).find("a", string=label)["href"]


@pytest.mark.parametrize("report", ["shift", "period"])
def test_a_short_report_comes_at_once_and_a_long_one_is_made_by_the_worker(
    house, office, monkeypatch, report
):
    example(house)
    browser = office("manager")
    path = (
        f"/admin/audit/report/{Report.objects.first().pk}/change/"
        if report == "shift"
        else "/reports/pit/"
    )
    address, exports = path + link(browser.get(path), "PDF"), Event.objects.filter(kind="export")
    assert browser.get(address).content.startswith(b"%PDF")
    for module in (document, typesetting, report_page):
        monkeypatch.setattr(module, "LONG", 0)
    page = browser.get(address).url
    assert browser.get(address).url == page
    assert soup(browser.get(page)).progress
    assert office("auditor").get(page).status_code == 404

    run_background_jobs()
    assert exports.count() == 1
    file = browser.get(page + browser.get(page)["Refresh"].removeprefix("0; url="))
    assert exports.count() == 2
    assert "7,600.00" in pdf_text(file.content)


def test_evidence_that_is_not_sealed_yet_is_waited_for_by_the_worker(house, office):
    example(house)
    browser, path = office("auditor"), f"/admin/audit/round/{Round.objects.get().pk}/change/"
    address = path + link(browser.get(path), "Evidence bundle")
    page = browser.get(address).url
    seal()
    run_background_jobs()
    assert browser.get(f"{page}?file").content == browser.get(address).content


def test_a_job_that_keeps_killing_its_worker_is_given_up(house, office):
    example(house)
    browser, path = office("auditor"), f"/admin/audit/round/{Round.objects.get().pk}/change/"
    browser.get(path + link(browser.get(path), "Evidence bundle"))
    BackgroundJob.objects.update(tries=runner.TRIES)
    run_background_jobs()
    assert BackgroundJob.objects.get().failed


def test_a_chip_reaches_each_table_in_a_transaction_of_its_own(superuser, house, monkeypatch):
    tables = [house.add_table(f"BJ{number}") for number in (1, 2, 3)]
    saving.save_chip(Chip(value=700, colour="#123456"), None)
    commits = "SELECT DISTINCT xmin::text FROM tables_event WHERE kind = 'setup' AND seq = 2"
    assert superuser.execute(commits).rowcount == 3
    monkeypatch.setattr(saving, "TIMEOUT", 0)
    saving.save_chip(Chip(value=900, colour="#123456"), None)
    assert SetUpDue.objects.count() == 3
    sweep()
    for table in tables:
        assert {"7.00", "9.00"} < {chip["value"] for chip in table.state()["equipment"]["chips"]}


def test_the_sweep_looks_at_a_shift_again_only_when_it_has_news(house):
    books = example(house)
    assert not Shift.objects.filter(maybe_due=True).exists()
    amended = {"shift": books.shift, "figure": "drop", "amount": "7000", "reason": "Recount"}
    books.table.accept("amendments", amended | books.witness, by=books.cashier)
    follow()
    assert [shift.pk for shift in reconciling.shifts_due()] == [books.shift]
    assert books.figures("drop") == ["7000.00"]
