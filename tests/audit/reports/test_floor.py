"""Running the floor."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from audit.core.period import Period
from audit.models import Result
from audit.reports import floor
from audit.shifts.tasks import sweep
from tests.audit.inbox.looking import update_inbox
from tests.forms import soup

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


@pytest.mark.parametrize(("days", "warned"), [(-3, True), (30, True), (90, False)])
def test_a_licence_warns_ahead(house, office, days, warned):
    last = timezone.now().date() + timedelta(days=days)
    house.callers["admin"].upload("staff", f"{HEADER},{house.staff['dealer'].number},L-77,{last},")
    update_inbox()
    assert ("L-77" in office("manager").get("/admin/").text) == warned


def test_a_dealer_at_two_tables_is_flagged_until_they_leave_one(house, table, office):
    def flags():
        return soup(office("supervisor").get("/pit/")).text.count("signed in at")

    assert flags() == 0
    house.ready_table("BJ2")
    assert flags() == 2
    table.accept("dealer/sign-out")
    assert flags() == 0
