"""Whole days, dealt by tables that keep their own chips and cash."""

from datetime import UTC, date, datetime, timedelta

import pytest

from audit.core.period import Period
from audit.models import Report, Result, Shift
from audit.reports import pit, totals
from audit.shifts.tasks import sweep
from casino.demo.history import Crew, PastTable
from tables.blackjack.presets import PRESETS
from tables.models import Device
from tests.audit.inbox.looking import update_inbox
from tests.house import EVERY_BET

DAY = date(2026, 6, 12)


@pytest.fixture
def past(house):
    staff = [house.staff["dealer"].pk, house.hire("relief", "dealer").pk]
    crew = Crew(house.staff["supervisor"].pk, house.staff["cashier"].pk, staff)

    def table(number, clock, offers=None):
        code = house.add_table(f"T{number}", list(PRESETS)[number % 5], offers).code
        return PastTable(code, Device.objects.get(table=code).pk, crew, clock)

    return table


@pytest.mark.slow
def test_a_day_over_ten_tables_reconciles_to_0_but_for_what_was_planted(house, past):
    # What goes wrong in a table's swing shift: the change to its tray, and to its cash box.
    planted = {"T1": (-25, 0), "T4": (-500, 0), "T6": (0, -200), "T9": (3000, 0)}
    won, swing = 0, {}
    for number in range(10):
        table = past(number, house.row.start_of(DAY), EVERY_BET if number % 2 else None)
        for turn in range(3):
            table.clock = house.row.start_of(DAY) + timedelta(hours=8 * turn)
            shift, opener = table.open_shift(), table.tray
            table.sign_in(table.crew.dealers[0])
            table.buy_in(500)
            table.work(rounds_each=2, idle=timedelta(minutes=50))
            if turn == 1 and table.table in planted:
                swing[table.table] = shift
                table.tray += planted[table.table][0]
                table.box += planted[table.table][1]
            table.close_shift()
            table.drop(shift)
            won += table.tray != opener
    sweep()
    results = Result.objects.values_list(
        "table", "shift", "tray_variance", "drop_variance", "net_variance"
    )
    assert (len(results), won > 20) == (30, True)
    assert {row for row in results if row[2:] != (0, 0, 0)} == {
        (code, swing[code], 100 * tray, 100 * box, 100 * (tray + box))
        for code, (tray, box) in planted.items()
    }
    kinds = {k["kind"] for r in Report.objects.all() for k in r.figures["by_kind"] if k["rounds"]}
    assert kinds >= {"main", "insurance", "behind", "tip", "pairs", "poker", "over-13", "under-13"}
    sections = {section.title: section for section in pit.document(Period(DAY, DAY)).sections}
    assert sections["By kind of bet"].total[2] == sections["By table"].total[6]
    by_name = {
        name: totals.total(totals.sums(Period(DAY, DAY, name)).values())
        for name in ("day", "swing", "night")
    }
    assert [(each["counted"], each["net_variance"]) for each in by_name.values()] == [
        (10, 0),
        (10, 227_500),
        (10, 0),
    ]


@pytest.mark.parametrize(
    ("opens", "day"),
    [
        ("2026-03-29T03:59Z", "2026-03-28"),  # the clocks have gone forward: 05:59
        ("2026-03-29T04:00Z", "2026-03-29"),
        ("2026-10-25T04:59Z", "2026-10-24"),  # and back: 05:59
        ("2026-10-25T05:00Z", "2026-10-25"),
    ],
)
def test_a_shift_belongs_to_the_day_it_opened_in_though_a_round_runs_into_the_next(
    past, opens, day
):
    table = past(0, datetime.fromisoformat(opens) - timedelta(seconds=2))
    table.open_shift()
    table.clock += timedelta(seconds=45)
    table.work(rounds_each=1, idle=timedelta(0))
    table.close_shift()
    sweep()
    figures = Report.objects.get().figures
    assert (figures["gaming_day"], figures["rounds"], figures["tray_variance"]) == (day, 2, "0.00")
    assert Shift.objects.get().gaming_day.isoformat() == day


def test_the_hour_that_the_clocks_repeat_is_two_hours(past):
    table = past(0, datetime(2026, 10, 25, 0, 10, tzinfo=UTC))
    table.open_shift()
    table.work(rounds_each=1, idle=timedelta(hours=1))
    table.close_shift()
    sweep()
    assert [hour["rounds"] for hour in Report.objects.get().figures["by_hour"]] == [1, 1]


def test_a_shift_left_open_past_its_day_is_flagged(house, past, office):
    past(0, house.row.start_of(DAY)).open_shift()
    sweep()
    update_inbox()
    assert "Still open after its gaming day" in office("manager").get("/reports/pit/").text
    assert "A shift was left open" in office("supervisor").get("/pit/").text
