"""A house that an earlier release left has every control on, whatever its tables' switches were."""

import pytest

from audit.integrity.verifying import whole
from audit.shifts.tasks import sweep
from tables.blackjack.presets import preset
from tables.floor.house import saving
from tests.house import in_process
from tests.pit import Caller, Dealing
from tests.releases.frozen import RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES[:2], ids=repr, indirect=True)


def dealing(frozen, code):
    """A table between shifts, with a new one opened."""
    keys = frozen.expected("credentials")
    token = next(d["token"] for d in keys["devices"] if d["table"] == code and not d["revoked"])
    supervisor = Caller(in_process(), keys["staff"]["supervisor"]["token"])
    table = Dealing(in_process(), token, code, supervisor)
    table.open_shift()
    table.accept(
        "dealer/sign-in", {each: keys["staff"]["dealer"][each] for each in ("number", "pin")}
    )
    table.accept("shoes")
    return table


@pytest.mark.slow
def test_a_table_that_had_its_switches_off_refuses_what_they_let_through(frozen):
    table = dealing(frozen, "BJ8")
    assert table.refuse("buy-ins", {"amount": "100", "paid_with": "marker"}) == "marker-needed"
    table.deal("T")
    raised = {"correction": "bet", "seat": 1, "amount": "200"}
    assert table.refuse("corrections", raised) == "approval-needed"
    table.play("9 K ?? stand T")
    saving.publish_rules("las-vegas", preset("las-vegas", 2, {"blackjack_pays": "6:5"}), None)
    table.close_shift()
    table.open_shift()
    assert table.refuse("rounds", {"bets": [{"seat": 1, "amount": "10"}]}) == "no-shoe"
    sweep()
    assert whole.verify(replay=True).faults == []


def test_what_is_owed_on_markers_with_no_number_can_be_repaid_and_no_more(frozen):
    table = dealing(frozen, "BJ8")  # it lent 500, and had 200 back
    assert table.refuse("repayments", {"amount": "301"}, table.supervisor) == "marker-needed"
    for amount in "100", "200":
        shift = table.accept("repayments", {"amount": amount}, table.supervisor)["shift"]["id"]
    assert table.refuse("repayments", {"amount": "1"}, table.supervisor) == "marker-needed"
    items = table.supervisor.get(f"shifts/{shift}/reviews/").json()["items"]
    assert [each["why"] for each in items] == ["no-number"] * 2
