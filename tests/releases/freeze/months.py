"""The finance office sets its tax and closes a month, and another system reads the feed."""

from audit.months.calendar import Month
from tests.forms import soup
from tests.pit import Caller


def closed_and_read(house):
    settings = {"tax_bands": "3.5% 50000\n6.75%", "carries_losses": "on", "revenue": "3010"}
    house.submit("manager", "/admin/audit/bookkeeping/1/change/", **settings)
    month = Month.current().later(-2)
    closed = house.caller("auditor").post(f"months/{month}/close/", {"leave_earlier": True})
    assert closed.status_code == 201, closed.text
    page = house.submit("admin", "/admin/tables/systemtoken/add/", status=200, name="Warehouse")
    [token] = {word for word in soup(page).text.split() if word.startswith("pbr_")}
    assert Caller(house.http, token).get("events/?limit=1000").status_code == 200
