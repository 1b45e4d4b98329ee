import csv
import io
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from audit.core import indexing
from audit.disputes import steps
from audit.integrity.verifying import whole
from audit.models import ClosedMonth, Round
from audit.months import books, closing
from audit.months.calendar import Month
from audit.shifts.signing import VARIANCES
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Venue
from tests.audit import tampering
from tests.audit.downloads import chart_on, pdf_text
from tests.audit.months.test_tax import PAGE
from tests.forms import confirmed, soup, submit

MAY, JUNE, JULY = (Month(2026, number) for number in (5, 6, 7))


def win(month):
    sweep()
    return Decimal(books.of(month).total().get("win", 0)) / 100


def close(house, month):
    return house.callers["auditor"].post(f"months/{month}/close/")


def get(house, month, format, **query):
    return house.callers["manager"].get(f"months/{month}/", params={"format": format, **query})


def journal(house, month):
    """Each account's balance. It fails unless every entry balances."""
    entries, accounts = Counter(), Counter()
    for row in csv.DictReader(io.StringIO(get(house, month, "journal").text)):
        amount = Decimal(row["debit"]) - Decimal(row["credit"])
        entries[row["entry"], row["about"]] += amount
        accounts[row["account"] or row["account_name"]] += amount
    assert set(entries.values()) == {0}
    return dict(accounts)


def amend_drop(house, shift, amount):
    body = {"shift": shift, "figure": "drop", "amount": str(amount), "reason": "A second bag"}
    answer = house.callers["cashier"].post(
        "tables/BJ1/amendments/", body | {"witness": house.credentials("dealer")}
    )
    assert answer.status_code == 201, answer.text


def test_a_month_is_its_gaming_days_beside_the_month_and_the_year_before(house, nights, office):
    days = date(2025, 6, 30), date(2026, 5, 31), date(2026, 6, 1), date(2026, 6, 30)
    year, before, first, last = (nights.wins[nights.work(day, hour=22)] for day in days)
    assert win(JUNE) == first + last
    page = soup(office("manager").get("/month/?month=2026-06"))
    compared = [[cell.text.strip() for cell in row.select("td, th")] for row in page.select("tr")]
    wins = {row[0]: row[3] for row in compared if len(row) > 3}
    for name, amount in ("June 2026", first + last), ("May 2026", before), ("June 2025", year):
        assert wins[name].replace("\u2212", "-") == f"{amount:,.2f}"
    assert "June 2025" in chart_on(office("manager"), "/month/?month=2026-06")
    assert "By gaming day" in pdf_text(get(house, JUNE, "pdf").content)
    assert get(house, JUNE, "json").json()["title"] == "The month"


def test_a_box_that_spans_the_end_belongs_to_its_last_shifts_month(house, nights):
    own = nights.work(date(2026, 5, 30))
    box = [nights.work(day, drops=False) for day in (date(2026, 5, 31), date(2026, 6, 1))]
    sweep()
    assert "The drop has not been counted" in str(list(closing.obstacles(MAY)))
    nights.table("BJ1").drop(*box)
    assert (win(MAY), win(JUNE)) == (nights.wins[own], sum(map(nights.wins.get, box)))
    assert "Not accounted for" not in journal(house, MAY) | journal(house, JUNE)


def test_what_nobody_has_counted_is_not_shown_as_0(house, nights):
    nights.work(JUNE.first, drops=False)
    house.ready_table("BJ2").close_shift()
    sweep()
    no_drop, no_tray = (
        get(house, month, "json").json()["sections"]["by_gaming_day"]["rows"][0]
        for month in (JUNE, Month.current())
    )
    assert [no_drop[name] for name in ("win", *VARIANCES)] == [None, None, "0.00", None]
    assert no_tray["tray_variance"] is None


def test_the_page_lists_what_is_in_the_way_and_then_offers_to_close(house, nights, office):
    nights.work(date(2026, 6, 3))
    sweep()
    auditor, path = office("auditor"), "/month/?month=2026-06"
    assert "not signed off" in soup(auditor.get(path)).select_one("#obstacles").text
    nights.sign()
    assert not soup(office("manager").get(path)).select("#close")
    submit(auditor, path, "#close")
    assert "Closed" in auditor.get(path).text
    assert close(house, JUNE).json()["code"] == "month-closed"
    assert "July 2026 is next" in close(house, JUNE.later(2)).json()["detail"]
    assert "has not ended" in close(house, Month.current()).json()["detail"]


def test_a_first_close_that_leaves_earlier_months_open_has_to_say_so(house, nights, office):
    for month in (MAY, JUNE):
        nights.work(month.first)
    nights.sign()
    assert close(house, JUNE).json()["code"] == "earlier-months"
    submit(office("auditor"), "/month/?month=2026-06", "#close", leave_earlier="on")
    assert closing.is_closed(JUNE)
    assert "it stays open" in close(house, MAY).json()["detail"]
    assert close(house, JULY).status_code == 201


def test_a_month_says_when_shifts_are_not_in_its_figures_yet(house, nights):
    nights.work(JUNE.first)
    indexing.catch_up()
    month = get(house, JUNE, "json").json()
    assert "still being reconciled" in month["subtitle"]
    assert month["headlines"]["hold"] is None
    sweep()
    assert "reconciled" not in get(house, JUNE, "json").json()["subtitle"]


def test_a_late_fact_is_booked_once_in_the_open_month_and_names_its_origin(house, nights, office):
    submit(office("manager"), PAGE, tax_bands="22%")
    shift, later = nights.work(date(2026, 5, 9)), nights.work(date(2026, 6, 9))
    nights.sign()
    assert close(house, MAY).status_code == 201
    stood, its_journal = (get(house, MAY, format) for format in ("json", "journal"))
    cash = books.of(MAY).total()["cash"] // 100

    amend_drop(house, shift, cash + 300)
    manager = office("manager")
    confirmed(manager, submit(manager, PAGE, tax_bands="50%", cash="1910"))
    assert win(JUNE) == nights.wins[later] + 300
    assert f"BJ1 shift {shift} of 2026-05-09" in get(house, JUNE, "journal").text
    nights.sign()
    assert close(house, JUNE).status_code == 201
    assert win(JULY) == 0
    amend_drop(house, shift, cash + 100)
    assert (win(JUNE), win(JULY)) == (nights.wins[later] + 300, -200)
    assert journal(house, JULY) == {"1910": -200, "Gaming revenue": 200}
    now = get(house, MAY, "json").json()
    del now["sections"]["since_the_month_closed"], now["headlines"]["win_as_its_shifts_now_stand"]
    assert (now, get(house, MAY, "journal").content) == (stood.json(), its_journal.content)
    assert whole.verify().faults == []


def test_the_journal_has_the_houses_accounts_its_tax_and_each_hosts_share(house, nights, office):
    saving.save_venue(venue := Venue(name="=Harbour", share=30), None)
    nights.table("PUB", venue=venue)
    submit(office("manager"), PAGE, tax_bands="22%", revenue="3010", cash="1910", tax="6990")
    for code in ("BJ1", "PUB"):
        nights.table(code).box += 5000
        nights.work(date(2026, 6, 9), code)
    at_home, hosted = (each + 5000 for each in nights.wins.values())
    sweep()
    accounts = journal(house, JUNE)
    assert accounts["3010"] == -(at_home + hosted)
    assert accounts["6990"] == round((at_home + hosted) * Decimal("0.22"), 2)
    assert accounts["Hosts' shares"] == round(hosted * Decimal("0.3"), 2)
    assert (accounts["Markers"], accounts["Chips in the cage"]) == (400, -2000)
    assert "Not accounted for" not in accounts
    assert ",=Harbour" not in get(house, JUNE, "journal").text
    statement = pdf_text(get(house, JUNE, "pdf", venue=venue.pk).content)
    assert format(accounts["Hosts' shares"], ",.2f") in statement
    assert "BJ1" not in statement
    assert statement.count("1 / 1") >= 5  # no column is squeezed until it wraps


def test_a_dispute_paid_from_the_cage_is_booked_when_it_is_paid(house, nights):
    nights.work(date(2026, 6, 9))
    sweep()
    round = Round.objects.first()
    steps.open_dispute(house.staff["supervisor"], round.pk, round.seats[0], 40_00, "A claim")
    steps.decide(1, house.staff["auditor"], True, 40_00, "On the video")
    steps.pay(1, house.staff["cashier"], "cage")
    sweep()
    assert journal(house, Month.current()) == {"Disputes paid from the cage": 40, "Cash": -40}


@pytest.mark.parametrize("closed", [False, True])
def test_a_losing_month_carries_forward_over_an_empty_one(house, nights, office, closed):
    submit(office("manager"), PAGE, tax_bands="22%", carries_losses="on")
    for day, change in (date(2026, 5, 9), -9000), (date(2026, 7, 9), 12_000):
        nights.work(day, extra=change)
    nights.sign()
    if closed:
        assert close(house, MAY).status_code == 201
    [taxed] = books.of(JULY).tax.slices
    assert taxed.amount == 100 * (win(MAY) + win(JULY)) > 0 > win(MAY)


def test_verify_notices_a_closed_month_that_was_changed(house, nights, superuser):
    nights.work(date(2026, 6, 3))
    nights.sign()
    close(house, JUNE)
    tampering.unguard(superuser)
    superuser.execute("""UPDATE audit_closedmonth SET books = jsonb_set(books, '{days}', '[]')""")
    assert ClosedMonth.objects.get().books["days"] == []
    assert "2026-06" in str(whole.verify().faults)
