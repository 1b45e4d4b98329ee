import sys

import pytest

from audit.months import bookings
from audit.shifts import tray
from tables.floor.tray.ledger import CASH_OUT, CASH_REPAYMENT, TO_TRAY, Count, Ledger, Move

TO_BOX = {"cash": 1, CASH_REPAYMENT: 1, CASH_OUT: -1}


@pytest.mark.usefixtures("house")
def test_every_kind_of_move_is_in_the_win_and_the_journal():
    for kind in TO_TRAY:
        ledger = Ledger(opener=Count(1, 900, {}, 0), moves={2: Move(2, kind, 100)}, cash_float=500)
        ledger.closer = Count(3, ledger.expected(sys.maxsize, 0), {}, 0)
        lost = ledger.total("dispute")  # the only kind that costs the house anything
        figures = tray.closing_figures(ledger, 0, -lost) | {"hand_win": "0"}
        figures |= tray.with_drop([figures], 500 + 100 * TO_BOX.get(kind, 0))
        assert (tray.as_minor(figures["win"]), figures["net_variance"]) == (-lost, "0.00"), kind
        figures |= {"shift": 1, "shared_drop": None, "adjustments_by_kind": {}}
        booked = bookings._amounts(figures, bears_drop=True)
        assets = "cash", "markers", "vouchers", "cashless", "trays", "cage"
        assert sum(booked.get(name, 0) for name in assets) == -lost, kind
