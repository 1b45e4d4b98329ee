import pytest

from audit.integrity.verifying import whole
from tables.models import RuleSet, Table
from tests.forms import confirmed, errors, option, submit, warnings
from tests.house import EVERY_BET

PAGE = "/admin/tables/table/BJ1/change/"


def may_move(office, **limits):
    return submit(office("supervisor"), PAGE, **limits).status_code == 302


def test_a_range_that_is_narrower_than_the_limits_is_kept(office, table):
    manager = office("manager")
    saved = submit(manager, PAGE, lowest_min_bet="10", highest_max_bet="1000")
    assert "go outside a supervisor&#x27;s range" in manager.get(saved["Location"]).text
    assert table.state()["limits"]["max_bet"] == "5000.00"
    assert "allows 10.00 to 1,000.00" in errors(submit(office("supervisor"), PAGE, max_bet="2000"))
    assert may_move(office, min_bet="25")
    assert not may_move(office, min_bet="5")
    assert may_move(office, max_bet="1000")
    assert whole.verify().faults == []


def test_an_empty_range_follows_the_managers_limits_each_time(office, table):
    for low, high in ((25, 500), (10, 8000), (50, 100)):
        submit(office("manager"), PAGE, min_bet=low, max_bet=high)
        assert not may_move(office, min_bet=low - 5)
        assert not may_move(office, max_bet=high + 5)
        assert may_move(office, min_bet=low + 5, max_bet=high - 5)
        assert may_move(office, min_bet=low, max_bet=high)
    assert whole.verify().faults == []


def test_a_manager_who_changes_something_else_does_not_narrow_the_range(office, table):
    assert may_move(office, min_bet="25")
    submit(office("manager"), PAGE, burns="on")
    assert may_move(office, min_bet="5")


def test_emptying_a_range_leaves_the_limits_as_they_stand(office, table):
    submit(office("manager"), PAGE, lowest_min_bet="1")
    assert may_move(office, min_bet="2")
    submit(office("manager"), PAGE, lowest_min_bet="")
    assert Table.objects.get().supervisors_range == (2_00, 5000_00)


@pytest.mark.parametrize(
    ("range", "message"),
    [
        ({"lowest_min_bet": "100", "highest_max_bet": "50"}, "under the minimum"),
        ({"lowest_min_bet": "0"}, "more than 0"),
    ],
)
def test_a_range_that_means_nothing_is_refused(office, table, range, message):
    assert message in errors(submit(office("manager"), PAGE, **range))


@pytest.mark.parametrize("name", ["min_bet", "lowest_min_bet", "tip_min", "pairs_max"])
def test_a_limit_below_a_chip_is_asked_about_once(office, table, name):
    manager = office("manager")
    asked = submit(manager, PAGE, **{name: "0.20"})
    assert "at BJ1 is 0.20, which no chips of the house make" in warnings(asked)
    assert getattr(Table.objects.get(), name) != 20
    assert confirmed(manager, asked).status_code == 302
    assert getattr(Table.objects.get(), name) == 20
    assert submit(manager, PAGE, burns="on").status_code == 302
    assert "is 0.30" in warnings(submit(manager, PAGE, **{name: "0.30"}))


def test_a_new_table_is_asked_about_too(office):
    admin, page = office("admin"), "/admin/tables/table/add/"
    rules = option(admin.get(page), "rules", "las-vegas v1")
    asked = submit(admin, page, code="bj1", rules=rules, min_bet="0.01", max_bet="500")
    assert "Minimum bet at BJ1 is 0.01" in warnings(asked)
    assert confirmed(admin, asked).status_code == 302


def test_rules_whose_chip_is_above_a_tables_minimum_are_asked_about_in_either_order(office, table):
    manager = office("manager")
    rules = f"/admin/tables/ruleset/{RuleSet.objects.get(name='las-vegas').pk}/change/"
    message = "Minimum bet at BJ1 is 5.00, but its rules take stakes in chips of 25.00."
    assert warnings(submit(manager, rules, smallest_chip="25")) == message
    submit(manager, rules, name="high", smallest_chip="25")
    assert (
        warnings(submit(manager, PAGE, rules=option(manager.get(PAGE), "rules", "high v1")))
        == message
    )


@pytest.mark.parametrize(
    ("role", "most"), [("supervisor", None), ("supervisor", 100_00), ("manager", 100_00)]
)
def test_a_maximum_below_a_side_bets_minimum_is_asked_about(house, office, role, most):
    house.add_table(overrides=EVERY_BET, pairs_min=50_00, pairs_max=most)
    asked = submit(office(role), PAGE, max_bet="25")
    assert "pairs at BJ1 is 50.00, which is above the table's maximum of 25.00" in warnings(asked)
    assert Table.objects.get().max_bet == 5000_00
