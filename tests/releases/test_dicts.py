"""Functions of 1.0.0 that took or gave dicts, called as a script written for it would."""

import pytest
from rest_framework.test import APIRequestFactory
from tables.api.entering import EntryView
from tables.floor.acts import Act, Origin
from tables.floor.dealt import bet_data, parse_bets
from tables.floor.descriptions import DESCRIPTIONS
from tables.floor.policy import admit, play, tray

from tables.api.play import ShoeView
from tables.api.tray import BuyInView
from tables.floor import book, office, slips, states, wording
from tables.floor.setup import table_data
from tables.floor.state import TableState
from tables.models import HOUSE_STREAM, Table
from tables.trail import reader

BUY_IN = Act("buy-in", {"amount": "50.00", "paid_with": "cash"})


def test_an_act_is_checked_entered_and_described(table):
    state = states.current("BJ1")
    assert admit(state, BUY_IN, Origin()) == tray.buy_in(state, BUY_IN, Origin()) == [BUY_IN]
    assert book.enter("BJ1", BUY_IN, Origin()).record.entry == BUY_IN.entry
    assert BuyInView().act({"amount": 5000, "paid_with": "cash"}) == BUY_IN
    assert wording.describe(*BUY_IN) == "Buy-in"
    assert wording.describe("setup", {"changes": ["seats: 7 → 5"]}) == "seats: 7 → 5"


def test_bets_cards_and_counts(table):
    bets = [{"seat": 1, "spot": "main", "amount": "25.00"}]
    assert [bet_data(bet, 2) for bet in parse_bets(bets, 2)] == bets
    counted = tray.counted(states.current("BJ1"), {"chips": {"5.00": 3}}, Origin(approver=1))
    assert counted == {"chips": {"5.00": 3}, "total": "15.00", "played": "0.00"}
    book.insist("BJ1", Act("round", {"bets": bets}), Origin())
    table.play("T 9 8")
    hole = play.card(states.current("BJ1"), {"play": "??"})
    assert hole == Act("card", {"play": "??", "face_down": True})


def test_a_slip_is_issued_and_found(house, table):
    by = Origin(house.staff["supervisor"].pk)
    issued = slips.issue("BJ1", {"type": "fill", "chips": {"100.00": 2}}, by).record
    assert (issued.entry["number"], issued.entry["total"]) == (1, "200.00")
    assert slips.place_of(1) == {"number": 1, "table": "BJ1", "shift": issued.shift}
    assert slips.place_of(2) == {"number": 2}


def test_a_carry_and_a_tables_description(table):
    state, row = states.current("BJ1"), Table.objects.get()
    assert TableState.from_carry("BJ1", state.head, state.as_carry()).dealer == state.dealer
    assert table_data(row) == state.setup.data
    assert DESCRIPTIONS["table"][1](row) | {"chips": state.setup.data["chips"]} == table_data(row)


def test_a_house_event_of_a_scripts_own_kind_is_stored_and_shown(house, client):
    office.record("fire-drill", {"minutes": 12}, None)
    assert list(reader.links(HOUSE_STREAM))[-1].record.entry == {"minutes": 12}
    client.force_login(house.staff["auditor"])
    assert "minutes: 12" in client.get("/admin/audit/houseevent/").text


@pytest.mark.parametrize("base", [EntryView, ShoeView])
def test_a_view_that_gives_an_act(table, base):
    class QuickBuyIn(base):
        def act(self, data):
            return BUY_IN

    request = APIRequestFactory().post("/", HTTP_AUTHORIZATION=f"Bearer {table.token}")
    assert QuickBuyIn.as_view()(request, table="BJ1").status_code == 201
    assert list(reader.links("BJ1"))[-1].record.entry == BUY_IN.entry
