"""Running the floor."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from audit.core.period import Period
from audit.models import Result
from audit.reports import floor
from audit.shifts.tasks import sweep
from tables.models import Staff
from tests.forms import errors, soup, submit
from tests.workbooks import workbook

FRIDAY = date(2026, 6, 5)
HEADER = "Name,Staff number,Licence number,Licensed until,Roles\n"


def test_the_small_hours_are_shown_on_their_gaming_day(nights, office):
    nights.work(FRIDAY, hour=20)
    sweep()
    full, quick, tables, pace, _ = floor.document(Period(FRIDAY, FRIDAY)).sections
    result = Result.objects.get()
    occupancy = round(100 * result.report.figures["hands"] / (7 * result.report.figures["rounds"]))
    assert list(full.columns) == ["Gaming day", "02"]
    assert [row for row in full.rows if row[1] != ""] == [["Friday", occupancy]]
    assert quick.rows[4][1] == tables.total[3] > 0
    assert [row[0] for row in pace.rows] == ["Dealer"]
    assert "Occupancy" in office("manager").get(f"/reports/floor/?first={FRIDAY}").text


def load(office, content):
    content = content.encode() if isinstance(content, str) else content
    return submit(office("admin"), "/staff/import/", files={"file": ("staff", content)})


def test_staff_are_added_then_brought_up_to_date_and_a_repeat_changes_nothing(house, office):
    rows = HEADER + "Åsa Öberg,0041,L-1,2031-01-31,\nSecond,42,,,Dealer / supervisor\nTotal,83\n"
    assert load(office, rows).status_code == load(office, rows).status_code == 302
    renewed = ["Namn", "Staff number", "Expiry"], ["", "0041", date(2033, 1, 31)]
    assert load(office, workbook(*renewed)).status_code == 302
    added = Staff.objects.filter(number__in=["0041", "42", "83"]).order_by("number")
    assert list(added.values_list("name", "roles", "licence", "licence_until")) == [
        ("Åsa Öberg", ["dealer"], "L-1", date(2033, 1, 31)),
        ("Second", ["dealer", "supervisor"], "", None),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("B,52,L,soon,", "is not a date"),
        ("B,52,L,,juggler", "no role"),
        ("B,51,,,", "another row"),
        ("B,0101,,,", "zeros"),
        ("B,52,,,admin", "own page"),
        ("B,,,,", "no staff number"),
        ("B,52.0,,,", "Staff number: Use digits only"),
    ],
)
def test_one_bad_row_loads_nothing(house, office, row, message):
    assert message in errors(load(office, f"{HEADER}A,51,,,\n{row}\n"))
    assert Staff.objects.count() == len(house.staff)


@pytest.mark.parametrize(("days", "warned"), [(-3, True), (30, True), (90, False)])
def test_a_licence_warns_ahead(house, office, days, warned):
    last = timezone.now().date() + timedelta(days=days)
    load(office, f"{HEADER},{house.staff['dealer'].number},L-77,{last},\n")
    for page in ("/admin/", "/reports/"):
        assert ("L-77" in office("manager").get(page).text) == warned


def test_a_dealer_at_two_tables_is_flagged_until_they_leave_one(house, table, office):
    def flags():
        return soup(office("supervisor").get("/pit/")).text.count("signed in at")

    assert flags() == 0
    house.ready_table("BJ2")
    assert flags() == 2
    table.accept("dealer/sign-out")
    assert flags() == 0
