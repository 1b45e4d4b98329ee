"""A timed test of payouts, the wages, and limits that are set for several tables at once."""

from random import Random
from unittest.mock import patch


def a_payout_is_practised(table):
    table.sign_in("trainee")
    with patch("audit.staff.events.Random", lambda: Random(1)):  # the same in every run
        asked = table.accept("payout-tests", {"timed": True})
    table.accept("payout-tests/answers", {"test": asked["test"], "answers": ["0"] * 20})
    table.accept("dealer/sign-out")


def wages_and_limits(house):
    house.submit("manager", "/admin/tables/policy/1/change/", wage="31.50")
    limits = {"tables": ["BJ4", "BJ6"], "min_bet": "10", "max_bet": "2000"}
    answer = house.caller("manager").post("limits/", limits)
    assert answer.status_code == 201, answer.text
