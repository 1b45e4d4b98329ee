import pytest
from playwright.sync_api import expect

from tests.pit import eventually

pytestmark = pytest.mark.slow


def test_payouts_are_practised_and_tested_only_at_a_training_table(demo, tablet):
    screen = tablet()
    page = screen.page
    screen.press("More")
    expect(page.get_by_role("button", name="Change dealer")).to_be_visible()
    expect(page.get_by_role("button", name="Timed test")).to_have_count(0)

    def answer(title):
        page.get_by_role("dialog", name=title, exact=True).locator("[name=net]").fill("0.01")
        page.keyboard.press("Enter")

    screen.table = demo.add_table("DRILL", "swedish-casino", training="on")
    screen.open().says("Place the bets")
    screen.press("More", "Practise payouts")
    expect(page.locator(".question")).to_be_visible()
    screen.inspect("payout-asked")
    answer("Practise payouts")
    expect(page.get_by_text("and you said 0.01")).to_be_visible()
    screen.photograph("payout-marked")
    screen.press("Close", "More", "Timed test", "Begin")
    for number in range(1, 21):
        answer(f"Timed test {number}/20")
    expect(page.get_by_text("0 of 20 are right")).to_be_visible()
    path = f"reports/dealers/{screen.table.state()['dealer']['id']}/?format=json"

    def listed():
        rows = demo.caller("manager").get(path).json()["sections"]["tests_of_payouts"]["rows"]
        return [(row["rules"], row["accuracy"]) for row in rows]

    eventually(lambda: listed() == [("swedish-casino v1", "0.0")])
