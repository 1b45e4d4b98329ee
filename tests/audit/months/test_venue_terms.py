"""A venue's hours, its licence, its share and its caps."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from audit.core import tasks
from audit.integrity.verifying import whole
from audit.shifts import reconciling
from audit.shifts.tasks import sweep
from casino.demo.history import Crew, PastTable
from tables.floor import hours
from tables.floor.house import saving
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.models import Cap, Device, Table, Venue
from tests.forms import confirmed, soup, submit, warnings

TABLE = "/admin/tables/table/BJ1/change/"
SATURDAY = datetime(2025, 10, 25, tzinfo=ZoneInfo("Europe/Stockholm"))  # the clocks go back


@pytest.mark.parametrize(
    ("typed", "read"),
    [("19-1", "19:00-01:00"), ("19.30 \u2013 24", "19:30-00:00"), ("0900-1700", "09:00-17:00")],
)
def test_hours_are_read_as_people_write_them(typed, read):
    assert hours.span(typed) == read
    assert [hours.span(bad) for bad in ("25-3", "19", "evenings", "19:60-20")] == [None] * 4


@pytest.mark.parametrize(
    ("opens", "deals", "closes", "terms", "causes"),
    [
        (18.6, 19.1, 29.4, {}, []),  # ten hours, since one of them comes twice
        (18.4, 19.1, 23, {}, ["hours"]),
        (18.6, 18.8, 23, {}, ["hours"]),
        (19, 20, 29.6, {}, ["hours"]),
        (19, 20, 19 + 7 * 24 + 2, {}, ["hours"]),
        (19, 26, 27, {"licensed_until": date(2025, 10, 25)}, []),
        (19, 20, 21, {"licensed_until": date(2025, 10, 24)}, ["licence"]),
        (9, 10, 11, {"licensed_from": date(2025, 10, 26)}, ["hours", "licence"]),
    ],
)
def test_a_shift_outside_the_hours_or_the_licence_is_an_exception(
    house, venue, opens, deals, closes, terms, causes
):
    harbour = venue(saturday="19:00-04:00", **terms)
    house.add_table(venue=harbour)
    at = [SATURDAY.astimezone(UTC) + timedelta(hours=n) for n in (opens, deals, closes)]
    crew = Crew(house.staff["supervisor"].pk, 0, [house.staff["dealer"].pk])
    table = PastTable("BJ1", Device.objects.get().pk, crew, at[0])
    shift = table.enter(ShiftOpened(), table.supervisor).shift
    table.sign_in(crew.dealers[0])
    table.clock = at[1]
    table.deal_round()
    harbour.saturday, harbour.licensed_until = "", None  # too late for this shift
    saving.save_venue(harbour, None)
    table.clock = at[2]
    table.enter(ShiftClosed(), table.supervisor)
    reconciling.reconcile(shift)
    found = reconciling.latest(shift).figures["exceptions"]
    assert sorted(each["entry"]["cause"] for each in found if each["type"] == "outside") == causes


def test_the_pit_and_the_reports_group_and_filter_by_venue(house, venue, office):
    harbour, hill = venue(share=Decimal("37.5")), venue("Hill", licensed_until=date(2020, 1, 1))
    witness = {"witness": house.credentials("dealer")}
    for code, own, closer in ("A", hill, 99), ("B", harbour, 103), ("C", None, 100):
        table = house.add_table(code, venue=own)
        table.open_shift(chips={"100": 100}, **witness)
        shift = table.close_shift(chips={"100": closer}, **witness)
        table.accept("drops", {"shifts": [shift], "cash": "0"}, by=house.callers["cashier"])
        table.open_shift()
    sweep()
    manager = office("manager")
    pit = soup(manager.get("/pit/"))
    order = ["table-C", f"venue-{harbour.pk}", "table-B", f"venue-{hill.pk}", "table-A"]
    assert [tile["id"] for tile in pit.select(".tile")] == order
    assert "licence" in pit.select_one("#table-A").text
    assert len(soup(manager.get("/pit/", {"venue": hill.pk})).select("section.tile")) == 1
    rows = soup(manager.get("/reports/pit/")).select('[aria-label="By venue"] tbody tr')
    lines = [[cell.text for cell in row.select("td")] for row in rows]
    assert [(line[0], line[3], line[-1]) for line in lines] == [
        ("Harbour", "300.00", "112.50"),
        ("Hill", "-100.00", "0.00"),
        ("Test house", "0.00", ""),
    ]
    rows = soup(manager.get("/month/")).select('[aria-label="By venue"] tr:has(td)')
    lines = [[cell.text.strip() for cell in row.select("td")] for row in rows]
    assert [(line[0], line[3], line[-1]) for line in lines[2:]] == [
        ("Test house", "0.00", ""),
        ("Total", "200.00", "112.50"),
    ]
    only = soup(manager.get("/reports/pit/", {"venue": hill.pk}))
    assert [row.td.text for row in only.select('[aria-label="By table"] tbody tr')] == ["A"]
    message = "Outside the dates of the venue's licence"
    assert message in soup(manager.get("/reports/exceptions/")).text
    assert whole.verify().faults == []


def test_a_cap_bounds_the_limits_now_and_from_the_day_that_a_later_one_begins(house, venue, office):
    harbour, manager, today = venue(), office("manager"), house.row.gaming_day(timezone.now())
    table = house.ready_table(venue=harbour, highest_max_bet=9000_00, pairs_max=400_00)
    other = house.ready_table("BJ2")
    saved = submit(manager, "/admin/tables/cap/add/", since=today.isoformat(), stake="294.20")
    assert "The limits at BJ1 were lowered" in manager.get(saved["Location"]).text
    row = Table.objects.get(pk="BJ1")
    assert (row.max_bet, row.supervisors_range[1], row.pairs_max) == (294_00,) * 3
    assert table.refuse("rounds", {"bets": [{"seat": 1, "amount": "295"}]}) == "outside-limits"
    assert other.state()["limits"]["max_bet"] == "5000.00"
    for browser in manager, office("supervisor"):
        assert "cap on a stake is 294.20" in submit(browser, TABLE, max_bet="300").text
    assert "from that day already" in submit(manager, "/admin/tables/cap/add/", since=today).text

    saving.save_cap(Cap(venue=harbour, since=today + timedelta(days=2), stake=200_00), None)
    tasks.daily()
    assert table.state()["limits"]["max_bet"] == "294.00"
    saving.lower_to_caps(now=timezone.now() + timedelta(days=2))
    assert table.state()["limits"]["max_bet"] == "200.00"
    assert whole.verify().faults == []


def test_limits_and_rules_that_could_pass_the_cap_on_a_win_are_warned_of(house, venue, office):
    house.add_table(venue=venue(), max_bet=200_00)
    manager = office("manager")
    saved = submit(manager, "/admin/tables/cap/add/", since="2020-01-01", win="390")
    assert "could win 400.00 (Double), and the cap" in manager.get(saved["Location"]).text
    assert submit(manager, TABLE, max_bet="195").status_code == 302
    asked = submit(manager, TABLE, max_bet="300")
    assert "could win 450.00 (Blackjack)" in warnings(asked)
    assert confirmed(manager, asked).status_code == 302
    rules = f"/admin/tables/ruleset/{Table.objects.get().rules_id}/change/"
    assert "could win 7,500.00 (Pairs)" in warnings(submit(manager, rules, side_bets=["pairs"]))


def test_a_table_stays_with_the_venue_where_it_has_had_a_shift(house, office):
    admin, add = office("admin"), "/admin/tables/venue/add/"
    assert "Write hours like" in submit(admin, add, name="Hill", friday="late").text
    for name in ("Harbour", "<i>Hill</i>"):
        assert submit(admin, add, name=name, friday="19-1").status_code == 302
    table, (hill, harbour) = house.ready_table(), Venue.objects.order_by("-pk")
    assert harbour.friday == "19:00-01:00"
    for each in hill, harbour:  # its open shift is from before it had a venue
        assert submit(admin, TABLE, venue=each.pk).status_code == 302
    table.accept("shift/change", by=table.supervisor)
    assert "add another table" in submit(admin, TABLE, venue=hill.pk).text
