"""A restaurant's table: a venue with a cap, a card terminal, and chips that are cashed."""

from datetime import date
from decimal import Decimal

from tables.floor.house import saving
from tables.models import Cap, Table, Venue
from tests.releases.freeze.table import chips


def an_evening(house, table):
    venue = Venue(name="Harbour", licence="L-1", licensed_until=date(2020, 1, 1), share=Decimal(40))
    saving.save_venue(venue, None)
    row = Table.objects.get(pk=table.code)
    row.venue, row.terminal, row.cashes_chips, row.cash_float = venue, True, True, 1000_00
    saving.save_table(row, None)
    saving.save_cap(Cap(since=date(2020, 1, 1), stake=300_00, win=450_00), None)
    shift = table.begin(**table.counted(10_000))
    table.accept("buy-ins", {"amount": "500", "paid_with": "cashless"})
    table.round("T 9 8 ?? stand T", {1: 200})
    table.accept("cash-outs", {"amount": "300"})
    table.close_shift(chips=chips(10_000), terminal="500", **table.witness)
    table.accept("drops", {"shifts": [shift], "cash": "700"}, by=house.caller("cashier"))
