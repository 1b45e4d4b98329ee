"""Heavy work is a job with a progress page."""

import pytest

from audit.cage.jobs import DropLoad
from audit.core.documents import document, typesetting
from audit.core.jobs import runner
from audit.core.tasks import follow, run_background_jobs
from audit.integrity.tasks import seal
from audit.models import BackgroundJob, Report, Round, Shift
from audit.shifts import reconciling, views
from audit.shifts.tasks import sweep
from tables.floor import book
from tables.floor.house import saving
from tables.floor.tray.ledger import Ledger
from tables.models import Chip, Event, SetUpDue
from tests.audit.books import example
from tests.audit.downloads import pdf_text
from tests.forms import filled_in, soup, submit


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
        else "/reports/"
    )
    address, exports = path + link(browser.get(path), "PDF"), Event.objects.filter(kind="export")
    assert browser.get(address).content.startswith(b"%PDF")
    for module in (document, typesetting, views):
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


@pytest.fixture
def previewed(house, office, monkeypatch):
    """Sends the form that loads the drops of three tables."""
    monkeypatch.setattr(DropLoad, "QUICK", 2)
    for number in (1, 2, 3):
        table = house.add_table(f"BJ{number}")
        table.open_shift()
        table.close_shift()
    cashier, file = office("cashier"), ("drop.csv", b"table,cash\nBJ1,100\nBJ2,200\nBJ3,300\n")
    page = submit(cashier, "/cage/import/", "#upload", files={"file": file})
    return cashier, cashier.post("/cage/import/", filled_in(page, "#load")).url


def test_a_load_that_is_cut_off_is_finished_and_books_nothing_twice(previewed, monkeypatch):
    enter = book.enter

    def killed(table, *rest):
        if table == "BJ3":
            raise KeyboardInterrupt
        return enter(table, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(book, "enter", killed)
        with pytest.raises(KeyboardInterrupt):
            run_background_jobs()
    assert Event.objects.filter(kind="drop").count() == 2, "each is committed by itself"
    run_background_jobs()
    cashier, page = previewed
    assert "Drops loaded: 3. In all: 600.00." in cashier.get(page, follow=True).text
    assert [Ledger.of(shift).cash for shift in (1, 2, 3)] == [10000, 20000, 30000]
    assert Event.objects.filter(kind__in=["drop", "drop-import", "refusal"]).count() == 4


def test_nothing_is_loaded_if_one_drop_was_entered_while_the_load_waited(house, previewed):
    house.callers["cashier"].post("tables/BJ3/drops/", {"shifts": [3], "cash": "5"})
    run_background_jobs()
    cashier, page = previewed
    assert "Nothing was loaded. Shift 3 has its drop" in cashier.get(page, follow=True).text
    assert Event.objects.filter(kind="drop").count() == 1


def test_a_job_that_keeps_killing_its_worker_is_given_up(previewed):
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
