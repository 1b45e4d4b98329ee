import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit.core import indexing
from audit.models import Bookkeeping
from audit.months.calendar import Month
from audit.months.tax import Tax
from tests.audit.nights import Nights
from tests.forms import confirmed, errors, filled_in, submit, warnings

FLAT = [("22", None)]
BANDS = [("3.5", 50_000_00), ("4.5", 134_000_00), ("6.75", None)]
PAGE = "/admin/audit/bookkeeping/1/change/"


@pytest.mark.parametrize(
    ("bands", "win", "due"),
    [
        (FLAT, 100_000_00, 22_000_00),
        (FLAT, 25, 6),
        (FLAT, -5_000_00, 0),
        (BANDS, 50_000_00, 1_750_00),
        (BANDS, 100_000_00, 4_000_00),
        (BANDS, 134_000_00, 5_530_00),
        (BANDS, 200_000_00, 9_985_00),
        ([], 200_000_00, 0),
    ],
)
def test_each_band_taxes_its_own_slice(bands, win, due):
    assert Tax.on(win, bands, 0, False).due == due


@given(st.lists(st.integers(-(10**8), 10**8), min_size=1), st.booleans())
def test_a_loss_is_set_against_later_wins_once_or_never(wins, carries):
    carried = taxed = 0
    for win in wins:
        tax = Tax.on(win, BANDS, carried, carries)
        carried, taxed = tax.carried_out, taxed + sum(each.amount for each in tax.slices)
    assert taxed - carried == sum(win if carries else max(win, 0) for win in wins)


def test_bands_are_typed_as_they_are_said_and_come_back_the_same(office):
    manager, typed = office("manager"), "3,5 % to 50 000\n\n4.5% up to 134000\r\n6.75%"
    assert submit(manager, PAGE, tax_bands=typed, revenue="3010").status_code == 302
    assert submit(manager, PAGE).status_code == 302
    assert [*map(tuple, Bookkeeping.current().tax_bands)] == BANDS
    assert filled_in(manager.get(PAGE), "#content form")["revenue"] == "3010"
    assert "6.75%" in office("auditor").get(PAGE).text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("22", "does not begin with a percentage"),
        ("122%", "does not begin with a percentage"),
        ("3% 500", "has only a percentage"),
        ("3% 500, 4%", "a line of its own"),
        ("3%\n4%", "but the last needs an amount"),
        ("3% 500\n4% 500\n5%", "above the one before"),
    ],
)
def test_bands_that_leave_a_doubt_are_refused(office, typed, message):
    assert message in errors(submit(office("manager"), PAGE, tax_bands=typed))


def test_a_new_rate_asks_before_it_changes_a_month_that_has_ended(house, office):
    manager, ended = office("manager"), Month.current().later(-1)
    Nights(house).work(ended.first)
    indexing.catch_up()
    assert submit(manager, PAGE, tax_bands="20%").status_code == 302
    asked = submit(manager, PAGE, tax_bands="25%")
    assert f"each month from {ended.name} on" in warnings(asked)
    assert Bookkeeping.current().tax_bands == [["20", None]]
    assert confirmed(manager, asked).status_code == 302
