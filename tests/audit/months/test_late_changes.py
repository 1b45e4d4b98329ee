"""Whatever shows a closed month gives both of its figures, and the bridge between them."""

import csv
import io
from datetime import date
from decimal import Decimal

import pytest

from audit.core.period import Period
from audit.months import books
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Venue
from tests.audit.downloads import pdf_text
from tests.audit.integrity.test_inspection import printed
from tests.audit.months.test_closing import JULY, JUNE, MAY, amend_drop, close, get, journal, win
from tests.forms import confirmed, submit, warnings


def days_of(month):
    return {"first": str(month.first), "last": str(month.last)}


def pit(house, **asked):
    return house.callers["manager"].get("reports/pit/", params={"format": "json", **asked}).json()


def bridge(report):
    rows = report["sections"].get("since_the_month_closed", {"rows": []})["rows"]
    return [(row["figure"], row["booked_in"], Decimal(row["win"])) for row in rows]


@pytest.mark.slow
def test_the_month_the_pit_the_files_and_the_bundle_agree(house, nights, office, tmp_path, capsys):
    for day in (date(2026, 5, 9), date(2026, 6, 9)):
        nights.work(day)
    nights.work(date(2026, 5, 9), "BJ2")
    nights.sign()
    close(house, MAY)
    may, june = nights.wins[1] + nights.wins[3], nights.wins[2]
    assert bridge(pit(house, **days_of(MAY))) == bridge(get(house, MAY, "json").json()) == []
    amend_drop(house, 1, 3300)
    nights.sign()
    assert close(house, JUNE).status_code == 201
    amend_drop(house, 1, 3200)
    sweep()

    own, other = (house.callers["manager"].get(f"shifts/{n}/report/?format=csv") for n in (1, 3))
    assert ["Since the month closed" in each.text for each in (own, other)] == [True, False]
    assert "Its month is closed" in office("cashier").get("/tray/1/?amend=drop").text

    expected = [
        ("2026-05, as it was closed", None, may),
        ("Changed later", "2026-06", 2800),
        ("Changed later", "2026-07", -100),
        ("2026-05, as its shifts now stand", None, may + 2700),
    ]
    month, whole = get(house, MAY, "json").json(), pit(house, **days_of(MAY))
    assert bridge(month) == bridge(whole) == bridge(pit(house, first="2026-05-09")) == expected
    assert [Decimal(each["headlines"]["win"]) for each in (month, whole)] == [may, may + 2700]
    assert Decimal(whole["headlines"]["win_as_the_month_was_closed"]) == may
    assert bridge(pit(house, table="BJ2", **days_of(MAY))) == []
    assert bridge(pit(house, **days_of(JUNE))) == [
        ("2026-06, as it was closed", None, june + 2800),
        ("Less what it booked for earlier months", None, -2800),
        ("2026-06, as its shifts now stand", None, june),
    ]
    assert "Changed later" in pdf_text(get(house, MAY, "pdf").content)
    assert "Changed later" in office("auditor").get("/files/", days_of(MAY)).text

    text = house.callers["manager"].get("files/shifts/", params=days_of(MAY)).text
    rows = list(csv.DictReader(io.StringIO(text)))
    names = "win_as_closed", "late_win", "win"
    assert [sum(Decimal(row[name]) for row in rows) for name in names] == [may, 2700, may + 2700]
    assert [(r["closed_month"], r["booked_in"]) for r in rows] == [
        ("2026-05", "2026-06 2026-07"),
        ("2026-05", ""),
    ]

    message = printed(Period(MAY.first, MAY.last), tmp_path, capsys)
    assert f"Win: {may + 2700:.2f} EUR" in message
    assert "BJ1 shift 1, of 2026-05: drop 2700.00 EUR, win 2700.00 EUR" in message
    assert f"Win without those changes: {may:.2f} EUR" in message
    message = printed(Period(JUNE.first, JUNE.last), tmp_path, capsys)
    assert f"As it was closed: drop 3500.00, win {june + 2800:.2f}" in message
    assert "booked for earlier months: drop 2800.00, win 2800.00" in message


@pytest.mark.parametrize("closed", [[MAY], [MAY, JUNE], [JUNE]], ids=str)
def test_a_box_that_spans_the_end_and_is_split_later_is_booked_once(house, nights, closed):
    box = [nights.work(day, drops=False) for day in (MAY.last, JUNE.first)]
    nights.table("BJ1").drop(*box)
    nights.sign()
    for month in closed:
        done = house.callers["auditor"].post(f"months/{month}/close/", {"leave_earlier": True})
        assert done.status_code == 201, done.text

    def in_all():
        sweep()
        totals = [books.of(month).total() for month in (MAY, JUNE, JULY)]
        names = "shifts", "win", "drop", "markers", "trays", "cage"
        return [sum(total.get(name, 0) for total in totals) for name in names]

    before = in_all()
    boxes = [{"shifts": [shift], "cash": "500"} for shift in box]
    body = {"boxes": boxes, "reason": "Two boxes", "witness": house.credentials("dealer")}
    assert house.callers["cashier"].post("tables/BJ1/drops/split/", body).status_code == 201
    assert in_all() == before
    for month in closed:
        *steps, stands = (win for *_, win in bridge(get(house, month, "json").json()))
        assert (steps[0], sum(steps)) == (win(month), stands)
    assert journal(house, closed[-1].later(1)).get("Not accounted for", 0) == 0


def test_a_new_share_asks_before_it_changes_an_ended_month_and_leaves_a_closed_one(
    house, nights, office
):
    saving.save_venue(venue := Venue(name="Harbour", share=30), None)
    nights.table("PUB", venue=venue)
    won = nights.wins[nights.work(JUNE.first, "PUB", extra=5000)]
    nights.sign()
    manager, page = office("manager"), f"/admin/tables/venue/{venue.pk}/change/"
    assert submit(manager, page, address="Quay 1").status_code == 302
    asked = submit(manager, page, share="50")
    assert f"for June 2026 from {won * 3 / 10:,.2f} to {won / 2:,.2f}" in warnings(asked)
    assert Venue.objects.get().share == 30
    assert confirmed(manager, asked).status_code == 302
    assert close(house, JUNE).status_code == 201
    assert submit(manager, page, share="10").status_code == 302

    def share(**days):
        return pit(house, **days)["sections"]["by_venue"]["rows"][0]["the_hosts_share"]

    assert share(**days_of(JUNE)) == f"{won / 2:.2f}"
    assert share(first=str(JUNE.first), last=str(JULY.last)) is None
