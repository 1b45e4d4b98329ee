"""Warnings about dealers."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.audit.inbox.looking import update_inbox
from tests.forms import soup

HEADER = "Name,Staff number,Licence number,Licensed until,Roles\n"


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
