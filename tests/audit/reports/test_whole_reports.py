"""A report is for what was asked, and its data files have every row."""

from django.utils import timezone

from audit.core.period import Period
from audit.reports import attention, oversight, pit
from audit.shifts.tasks import sweep
from tables.models import House


def test_a_page_lists_the_latest_rows_and_a_data_file_all(house, table, office, monkeypatch):
    monkeypatch.setattr(pit, "LONG", 1)
    monkeypatch.setattr(oversight, "MAX_EXCEPTIONS", 1)
    for reason in ("The earlier one", "The later one"):
        table.accept("rulings", {"ruling": "burn"} | house.approval(reason))
    table.close_shift()
    table.open_shift()
    sweep()
    for name, first in ("pit", "Provisional"), ("exceptions", "The earlier one"):
        assert "Only the last 1 are listed" in office("manager").get(f"/reports/{name}/").text
        file = house.callers["manager"].get(f"reports/{name}/?format=csv").text
        assert (first in file, "Only the last" in file) == (True, False)


def test_a_page_says_that_more_needs_attention_than_it_lists(house, table, monkeypatch):
    monkeypatch.setattr(attention, "OF_A_KIND", 1)
    shifts = []
    for _ in range(3):
        shifts.insert(0, str(table.close_shift()))  # with no count
        table.open_shift()
    sweep()
    today = House.current().gaming_day(timezone.now())
    page, file = (attention.section(Period(today, today), full) for full in (False, True))
    assert [row[1].text for row in page.rows] == shifts[:1]
    assert "Only the last 1 are listed" in page.note
    assert ([row[1].text for row in file.rows], file.note) == (shifts, "")


def test_a_mistyped_parameter_is_refused_by_name_and_gives_no_report(table, office):
    for page in ("/reports/pit/", "/patrons/reports/cash/", "/luck/", "/files/"):
        answer = office("manager").get(f"{page}?tabel=BJ1&format=csv")
        assert answer.status_code == 400, page
        assert "no parameter &#x27;tabel&#x27;" in answer.text, page
    for page in (
        "/admin/audit/round/",
        "/admin/audit/houseevent/",
        "/review/",
        "/findings/",
        "/pit/",
    ):
        assert office("auditor").get(f"{page}?tabel=BJ1").status_code == 400, page
