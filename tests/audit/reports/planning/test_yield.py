from datetime import timedelta
from decimal import Decimal

from audit.core import indexing
from audit.models import HourUse, Shift, ShiftUse
from audit.months.calendar import Month
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Venue
from tests.audit.clocked import sections, set_wage
from tests.audit.counted import counted_table


def two_slow_hours(house, clock, **options):
    """From 01:00, two rounds an hour. Each takes 3 minutes, and has 2 players who bet 10 and 30."""
    clock.set(1, 1)
    table = house.ready_table(**options)
    for _ in range(4):
        clock.deal(table, {1: 10, 2: 30}, minutes=3)
        clock.wait(27)
    table.close_shift()
    sweep()


def test_occupancy_is_over_open_time_and_the_small_hours_are_on_their_gaming_day(house, clock):
    two_slow_hours(house, clock)
    found = sections(house, "floor")
    wanted = {"hours": "2.0", "idle_hours": "1.8", "rounds": 4, "rounds_an_hour": 2}
    wanted |= {"occupancy": 3, "average_bet": "20.00", "average_minimum": "5.00"}
    assert wanted.items() <= found["by_table"]["total"].items()
    day = f"{clock.day:%A}"
    assert {"gaming_day": day, "01": 3, "02": 3} in found["occupancy"]["rows"]
    hours = found["by_hour_of_the_week"]["rows"]
    assert [(row["hour"], row["idle_hours"]) for row in hours] == [
        (f"{day} 01:00", "0.9"),
        (f"{day} 02:00", "0.9"),
    ]
    assert [row["dealer"] for row in found["dealers_rounds_an_hour"]["rows"]] == ["Dealer"]


def test_the_yield_is_less_wages_and_the_share_and_a_venues_is_less_rent(house, clock):
    venue = Venue(name="Harbour", share=50, rent=10**7)
    saving.save_venue(venue, None)
    set_wage(20_00)
    two_slow_hours(house, clock, venue=venue)
    stated = sections(house, "pit")["theoretical_win"]["total"]["theoretical_win"]
    found, an_hour = sections(house, "floor", first=clock.day), Decimal(stated) / 2
    for row in (found["by_table"]["total"], *found["by_hour_of_the_week"]["rows"]):
        assert abs(Decimal(row["theoretical_win_an_hour"]) - an_hour) <= Decimal("0.01") < an_hour
        assert abs(Decimal(row["yield_an_hour"]) - (an_hour / 2 - 20)) <= Decimal("0.01")
    [row] = found["by_venue"]["rows"]
    assert 100_000 / 31 < Decimal(row["to_the_host"]) < 100_000 / 28 + 1
    assert abs(Decimal(row["yield"]) + Decimal(row["to_the_host"]) + 40 - 2 * an_hour) < 0.02


def test_a_venue_costs_what_the_books_say_whether_or_not_it_opens(house, clock):
    """Rent is owed from the month of the first shift until that in which the licence ends."""
    clock.set(1, 1)
    month = Month.of(clock.day + timedelta(days=1))
    venue = Venue(name="Harbour", rent=3000_00, minimum_share=100_00)
    venue.licensed_until = month.later(1).last
    saving.save_venue(venue, None)
    two_slow_hours(house, clock, venue=venue)
    clock.set(130, 12)

    def owed(first, last):
        days = {"first": month.later(first).first, "last": month.later(last).last}
        return [row["to_the_host"] for row in sections(house, "floor", **days)["by_venue"]["rows"]]

    assert owed(-11, 0) == owed(1, 1) == ["3100.00"]
    assert owed(-11, 3) == ["6200.00"]
    assert owed(-2, -1) == owed(2, 3) == []


def test_a_venue_with_only_counted_tables_has_hours_and_no_yield(house, clock):
    venue = Venue(name="Harbour", rent=3000_00)
    saving.save_venue(venue, None)
    clock.set(1, 20)
    table = counted_table(house, venue=venue)
    table.begin(20_000)
    clock.wait(90)
    table.table.close_shift()
    sweep()
    [row] = sections(house, "floor")["by_venue"]["rows"]
    assert (row["venue"], row["hours"]) == ("Harbour", "1.5")
    assert (row["rounds"], row["yield"]) == (None, None)


def test_the_last_moments_of_a_shift_are_no_hour_on_the_maps(house, clock):
    clock.set(1, 20)
    table = house.ready_table()
    clock.wait(60)
    clock.deal(table, {1: 500})
    table.close_shift()
    sweep()
    found = sections(house, "floor")
    assert {"gaming_day": f"{clock.day:%A}", "20": 0} in found["rounds_an_hour"]["rows"]
    assert [row["rounds"] for row in found["by_hour_of_the_week"]["rows"]] == [0, 1]


def test_a_change_of_minimum_splits_its_hour(house, clock):
    clock.set(1, 20)
    table = house.ready_table()
    clock.deal(table, {1: 5}, minutes=5)
    clock.wait(10)
    house.callers["manager"].post("limits/", {"tables": ["BJ1"], "min_bet": "25"})
    clock.deal(table, {1: 50}, minutes=5)
    clock.wait(40)
    table.close_shift()
    sweep()
    hours = HourUse.objects.order_by("minimum").values_list("minimum", "seconds", "bets_under_2")
    assert list(hours) == [(5_00, 900, 1), (25_00, 2700, 0)]


def test_the_hours_come_back_after_a_rebuild_and_after_an_upgrade(house, clock):
    two_slow_hours(house, clock)
    before = [sections(house, name) for name in ("floor", "dealers")]
    indexing.forget()
    assert not HourUse.objects.exists()
    sweep()
    assert [sections(house, name) for name in ("floor", "dealers")] == before
    for model in (HourUse, ShiftUse):
        model.objects.all().delete()
    Shift.objects.update(is_timed=False)
    sweep()
    assert sections(house, "floor") == before[0]


def test_there_is_no_advice_without_wages_or_on_thin_data(house, clock, office):
    two_slow_hours(house, clock)
    assert "needs the wages" in office("manager").get("/reports/advice/").text
    found = sections(house, "advice", wage="20")
    assert found["what_to_change"]["rows"] == []
    assert {row["why"] for row in found["hours_to_leave_as_they_are"]["rows"]} == {
        "Too little data"
    }


def test_a_second_table_that_stands_empty_for_four_weeks_is_to_be_closed(house, clock, monkeypatch):
    monkeypatch.setattr("audit.reports.planning.plans.LEAST_ROUNDS", 8)
    set_wage(5_00)
    busy, empty = house.add_table("BJ1", max_bet=5_00), house.add_table("BJ2", max_bet=5_00)
    house.callers["manager"].post("limits/", {"tables": ["BJ1", "BJ2"], "max_bet": "5000"})
    for _ in range(4):
        clock.set(7, 20)
        busy.open_shift(), empty.open_shift()
        busy.accept("dealer/sign-in", house.credentials("dealer"))
        busy.accept("shoes")
        for bets in ({1: 900}, {1: 900, 2: 900, 3: 900}, {1: 900}):
            clock.deal(busy, bets, minutes=1 + len(bets))
        clock.wait(52)
        busy.close_shift(), empty.close_shift()
    sweep()
    found = sections(house, "advice")
    [row] = found["what_to_change"]["rows"]
    assert (row["tables_now"], row["tables_to_open"], row["at_a_minimum_of"]) == ("2.0", 1, "5.00")
    now, then = (Decimal(each["left_over"]) for each in found["the_arithmetic"]["rows"])
    assert abs(then - now - Decimal(row["expected_gain"])) <= Decimal("0.01")
    assert "60.0 seconds, and 60.0 more" in str(found["what_is_assumed"])
