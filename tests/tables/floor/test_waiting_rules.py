import io

import pytest
from pypdf import PdfReader

from audit.integrity.verifying import whole
from audit.shifts.tasks import sweep
from tables.floor import states
from tests.forms import soup, submit
from tests.pit import nets
from tests.tables.admin.test_set_up import rules_page

CARD = "/rules/table/BJ1/"
WAITING = "New rules are waiting"
BLACKJACK = "Ah 6d Ks ??"


def pay_six_to_five(office):
    manager = office("manager")
    return manager.get(submit(manager, rules_page(), blackjack_pays="6:5")["Location"]).text


def card(office, query=""):
    text = soup(office("supervisor").get(CARD + query)).text
    return "6:5" if "pays 6:5" in text else "3:2", WAITING in text


def test_everyone_is_told_until_the_next_shoe(office, table):
    assert "waiting for the next shoe at BJ1" in pay_six_to_five(office)
    assert table.state()["waiting_rules"] == "las-vegas"
    assert WAITING in office("supervisor").get("/pit/").text
    assert (card(office), card(office, "?next")) == (("3:2", True), ("6:5", True))
    [page] = PdfReader(io.BytesIO(office("manager").get(f"{CARD}?next=&pdf=en").content)).pages
    assert all(message in page.extract_text() for message in ("6:5", "From the next shoe"))
    assert nets(table.deal(BLACKJACK)) == {1: "150.00"}

    assert table.accept("shoes")["waiting_rules"] is None
    assert WAITING not in office("supervisor").get("/pit/").text
    assert card(office) == ("6:5", False)


def test_a_table_with_no_shoe_has_the_new_rules_on_its_card_at_once(house, office):
    house.add_table()
    assert "waiting" not in pay_six_to_five(office)
    assert card(office) == ("6:5", False)


def test_a_continuous_shuffler_waits_only_for_its_open_round(house, office):
    table = house.ready_table(continuous=True)
    table.deal("Ah 6d")
    pay_six_to_five(office)
    assert card(office) == ("3:2", True)
    table.play("Ks ??")
    assert card(office) == ("6:5", False)


@pytest.mark.parametrize("steps", ["rules close open", "close rules open", "rules change"])
def test_a_new_shift_takes_up_the_rules_that_wait(house, office, table, steps):
    count = {"chips": {"100": 10}, "witness": house.credentials("dealer")}
    acts = {
        "rules": lambda: pay_six_to_five(office),
        "close": table.close_shift,
        "open": table.open_shift,
        "change": lambda: table.accept("shift/change", count, by=table.supervisor),
    }
    table.deal(BLACKJACK)
    for step in steps.split():
        acts[step]()
    state = table.state()
    assert (state["next"]["expects"], state["waiting_rules"]) == ("shoe", None)
    assert states.at("BJ1", state["seq"]).shoe is None
    table.accept("shoes")
    assert nets(table.deal(BLACKJACK)) == {1: "120.00"}
    table.close_shift()
    sweep()
    assert whole.verify(replay=True).faults == []


def test_with_no_new_rules_a_new_shift_keeps_the_shoe(table):
    table.close_shift()
    table.open_shift()
    assert table.state()["next"]["expects"] == "bets"
