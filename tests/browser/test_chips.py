"""Making up an amount in chips."""

import pytest
from playwright.sync_api import expect

from tables.blackjack.money import format_amount
from tables.floor.setup import Chips

pytestmark = pytest.mark.slow

MAKING = """async ([amounts, values]) => {
    const main = document.querySelector("script[type=module]").src;
    const { stacksFor } = await import(new URL("chips.js", main));
    return amounts.map(amount => stacksFor(amount, values.map(value => ({ value }))));
}"""
SETS = [
    Chips((100_00, 25_00, 5_00, 2_50, 1_00), 2),
    Chips((1000_00, 500_00, 100_00, 25_00, 20_00, 10_00, 5_00, 50), 2),
    Chips((5000, 2000, 500, 200), 0),
    Chips((97_000, 43_000, 1_250), 3),
]


def test_the_wins_of_split_hands_are_paid_together_in_the_fewest_chips(tablet):
    screen = tablet("las-vegas")
    screen.table.deal("8 7 8 ?? split T stand T stand T", {1: 20})
    expect(screen.seat(1).locator(".tag.win")).to_contain_text("Pay 40")
    expect(screen.seat(1).locator(".stack")).to_have_text(["1\u00d725", "3\u00d75"])

    for chips in SETS:
        amounts = [*range(0, 60_00, 50), *range(1, 10**7, 99_991)]

        def written(amount, decimals=chips.decimals):
            return format_amount(amount, decimals)

        asked = [list(map(written, each)) for each in (amounts, chips.values)]
        assert screen.page.evaluate(MAKING, asked) == [
            [{"value": written(value), "count": count} for value, count in chips.stacks_for(amount)]
            for amount in amounts
        ]
