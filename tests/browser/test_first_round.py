"""A newcomer's way from `pitbook init` to a dealt round, by what the screens offer."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import Tablet, inspect, sign_in
from tests.served import Served, pitbook

pytestmark = pytest.mark.slow

DESK = {"width": 1280, "height": 900}
PEOPLE = {
    "boss": {"password": "a long password"},
    "sue": {"password": "another long one", "number": "11", "pin": "1357"},
    "dan": {"password": "", "number": "12", "pin": "2468"},
}


@pytest.fixture
def new_house(tmp_path):
    house = ["--name=Casino", "--currency=EUR", "--time-zone=UTC", "--admin=boss"]
    done = pitbook(tmp_path / "house", "init", *house, f"--password={PEOPLE['boss']['password']}")
    assert done.returncode == 0, done.stderr
    with Served(tmp_path / "house") as served:
        yield SimpleNamespace(url=served.url, member=PEOPLE.get)


def follow(desk, house, step):
    desk.goto(f"{house.url}/admin/")
    desk.locator("#checklist li:not(.done)").get_by_role("link", name=step).click()


def save(desk, **answers):
    for name, value in answers.items():
        desk.fill(f"[name={name}]", value)
    desk.click("[name=_save]")


def test_the_checklist_leads_to_the_first_round(new_house, new_page):
    desk = sign_in(new_page(DESK), new_house, "boss", "/admin/")
    inspect(desk, "checklist")
    for step, name in (("Add a supervisor", "sue"), ("Add a dealer", "dan")):
        follow(desk, new_house, step)
        password, number, pin = PEOPLE[name].values()
        save(
            desk,
            name=name.title(),
            username=name,
            number=number,
            new_pin=pin,
            new_password=password,
        )
    follow(desk, new_house, "Check a rule set")
    desk.get_by_role("link", name="las-vegas").first.click()
    save(desk, name="ours", blackjack_pays="2:3")
    inspect(desk, "doubtful-rules")
    save(desk, blackjack_pays="3:2")
    follow(desk, new_house, "Add a table")
    desk.select_option("[name=rules]", label="ours v1")
    save(desk, code="BJ1", min_bet="5", max_bet="500")
    follow(desk, new_house, "Add the table's tablet")
    save(desk, name="BJ1's tablet")

    follow(desk, new_house, "Add the table's tablet")
    inspect(desk, "device")
    desk.get_by_role("button", name="Issue a new pairing code").click()
    inspect(desk, "pairing-code")
    screen = Tablet(new_page(), new_house, None, None)
    screen.page.goto(f"{new_house.url}/table/#pair={desk.locator('#code').inner_text()}")
    screen.says("A supervisor has to open the shift.")
    desk.goto(f"{new_house.url}/pit/")
    inspect(desk, "forbidden")

    pit = sign_in(new_page(DESK), new_house, "sue", "/admin/")
    inspect(pit, "checklist-half-done")
    follow(pit, new_house, "opens the shift")
    inspect(pit, "pit-closed")
    pit.get_by_role("link", name="Open the shift").click()
    for label, value in (("Chips of 25.00", "200"), ("staff number", "12"), ("PIN", "2468")):
        pit.get_by_label(label).fill(value)
    inspect(pit, "pit-opening")
    pit.get_by_role("button", name="Open the shift").click()

    screen.press("Sign in")
    screen.type_pin("dan")
    screen.press("OK")
    screen.says("shoe")
    screen.press("Start a shoe")
    screen.says("Place the bets")
    screen.bet({1: "100"})
    screen.play("A 6 K ??")
    expect(screen.seat(1)).to_contain_text("Pay 150")
    desk.goto(f"{new_house.url}/admin/")
    expect(desk.locator("#checklist")).to_have_count(0)

    desk.goto(f"{new_house.url}/admin/tables/ruleset/?name=ours")
    desk.locator("#result_list tbody th a").click()
    save(desk, blackjack_pays="6:5")
    screen.says("New rules are waiting")
    inspect(screen.page, "rules-waiting")
    pit.get_by_role("link", name="New rules are waiting").click()
    inspect(pit, "next-rules-card")
