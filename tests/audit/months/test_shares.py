"""What a host is owed: a share of the win, a rent, a minimum, and what was overpaid."""

import csv
from decimal import Decimal

import pytest
from django.utils import timezone

from audit.models import Bookkeeping, ClosedMonth
from audit.months import books, closing
from audit.months.calendar import Month
from audit.months.events import BookkeepingSaved
from tables.floor.house import saving
from tables.floor.kinds import Sender
from tables.floor.tray.amendments import FigureAmended
from tables.models import Venue
from tests.forms import submit, warnings

FIRST, SECOND, THIRD = (Month.of(timezone.now().date()).later(-back) for back in (4, 3, 2))


def add_venue(nights, name="Harbour", code="BJ1", **terms):
    venue = Venue(name=name, **{"share": Decimal(40)} | terms)
    saving.save_venue(venue, None)
    nights.table(code, venue=venue)
    return venue


def win(nights, month, amount, code="BJ1"):
    return nights.work(month.first.replace(day=10), code, rounds=0, extra=amount)


def close(nights, month):
    nights.sign()
    closing.close(month, Sender(nights.house.staff["auditor"].pk))


def correct_cash(nights, shift, cash):
    """Each night's box had 500."""
    sender = Sender(nights.crew.cashier, approver=nights.crew.supervisor)
    nights.tables["BJ1"].enter(FigureAmended("drop", shift=shift, amount=str(cash)), sender)
    nights.sign()


def correct_closer(nights, shift, by):
    table = nights.tables["BJ1"]
    table.tray += by
    sender = table.supervisor._replace(approver=nights.crew.dealers[0])
    table.enter(FigureAmended("closer", shift=shift, chips=table.chips(table.tray)), sender)
    nights.sign()


def shares(*months):
    return [books.of(month).hosts[0].share / 100 for month in months]


def posted(house, month, account):
    rows = csv.DictReader(
        house.callers["manager"].get(f"months/{month}/?format=journal").iter_lines()
    )
    return [Decimal(row["amount"]) for row in rows if row["account_name"] == account]


def test_a_share_that_was_overpaid_is_carried_forward_until_it_is_made_good(nights, house):
    """40% of a late 590 is 236. The next month earns the host 78, so 158 is still to come back."""
    add_venue(nights)
    shift = win(nights, FIRST, 1000)
    close(nights, FIRST)
    as_closed = ClosedMonth.objects.get().digest
    correct_closer(nights, shift, -590)
    win(nights, SECOND, 195)
    win(nights, THIRD, 500)
    nights.sign()
    for month in (SECOND, THIRD):
        assert shares(FIRST, SECOND, THIRD) == [400, 0, 42]
        close(nights, month)
    assert sum(shares(FIRST, SECOND, THIRD)) == 0.4 * (410 + 195 + 500)
    assert [posted(house, m, "Hosts' shares") for m in (FIRST, SECOND, THIRD)] == [
        [400],
        [-158],
        [200],
    ]
    assert ClosedMonth.objects.get(month=FIRST.first).digest == as_closed
    venue = Venue.objects.get().pk
    path = f"months/{SECOND}/?venue={venue}&format=json"
    rows = house.callers["manager"].get(path).json()["sections"]["the_hosts_share"]["rows"]
    assert [(row["name"], row["value"]) for row in rows[-4:]] == [
        ("Share of this month's win", "78.00"),
        ("For late changes to closed months", "-236.00"),
        ("Overpaid, carried forward", "158.00"),
        ("The host's share", "0.00"),
    ]


def test_a_late_change_goes_by_the_terms_and_the_win_of_its_own_month(nights):
    venue = add_venue(nights)
    shift = win(nights, FIRST, 100)
    close(nights, FIRST)
    venue.share = Decimal(50)
    saving.save_venue(venue, None)
    correct_cash(nights, shift, 200)  # the win of 100 was a loss of 200, so the 40 comes back
    win(nights, SECOND, 1000)
    close(nights, SECOND)
    correct_cash(nights, shift, 450)  # or rather a win of 50
    nights.sign()
    assert shares(FIRST, SECOND, THIRD) == [40, 460, 20]


@pytest.mark.parametrize(
    ("terms", "owed"),
    [
        ({"rent": 300_00}, [0, 700, 300]),
        ({"minimum_share": 300_00}, [0, 400, 300]),
        ({"rent": 300_00, "share": Decimal(0)}, [0, 300, 300]),
        ({"rent": 300_00, "licensed_until": SECOND.last}, [0, 700, 0]),
    ],
)
def test_a_rent_or_a_minimum_is_owed_from_the_first_shift_while_licensed(nights, terms, owed):
    add_venue(nights, **terms)
    win(nights, SECOND, 1000)
    nights.sign()
    assert shares(FIRST, SECOND, THIRD) == owed


def test_a_new_rent_warns_of_the_open_months_that_it_changes(nights, office):
    venue = add_venue(nights)
    win(nights, THIRD, 1000)
    nights.sign()
    asked = submit(office("manager"), f"/admin/tables/venue/{venue.pk}/change/", rent="50")
    assert "from 400.00 to 450.00" in warnings(asked)


def set_tax(**settings):
    row = Bookkeeping(tax_bands=[["10", 1000_00], ["20", None]], **settings)
    row._state.adding = not Bookkeeping.objects.exists()
    saving.save_row(BookkeepingSaved, row, None)


def test_each_venue_may_be_taxed_by_itself_with_its_own_losses(nights, house):
    add_venue(nights)
    add_venue(nights, "Station", "BJ2")
    for month, wins in ((SECOND, (1500, -400, 100)), (THIRD, (0, 1000, 0))):
        for code, amount in zip(("BJ1", "BJ2", "BJ3"), wins, strict=True):
            win(nights, month, amount, code)
    nights.sign()
    set_tax(carries_losses=True)
    assert [posted(house, month, "Gaming tax") for month in (SECOND, THIRD)] == [[140], [100]]
    set_tax(carries_losses=True, taxes_each_venue=True)
    assert [posted(house, month, "Gaming tax") for month in (SECOND, THIRD)] == [[10, 200], [60]]
    report = house.callers["manager"].get(f"months/{SECOND}/?format=json").json()
    assert report["headlines"]["gaming_tax"] == "210.00"
    close(nights, SECOND)
    set_tax(carries_losses=True)
    assert [posted(house, month, "Gaming tax") for month in (SECOND, THIRD)] == [[10, 200], [60]]


def test_tax_that_was_overpaid_is_carried_forward_though_losses_are_not(nights):
    set_tax()
    shift = win(nights, FIRST, 400)
    close(nights, FIRST)
    correct_closer(nights, shift, -590)  # of which 400 was taxed
    win(nights, SECOND, 100)
    win(nights, THIRD, 900)
    nights.sign()
    assert [books.of(month).tax_due / 100 for month in (FIRST, SECOND, THIRD)] == [40, 0, 60]
