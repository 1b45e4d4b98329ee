import pytest
from playwright.sync_api import expect

from tests.browser.tablet import inspect, sign_in
from tests.pit import eventually

pytestmark = pytest.mark.slow


def scan(screen, seat, card):
    screen.press("Patrons")
    screen.tap(screen.page.get_by_role("dialog").get_by_role("button", name=f"Seat {seat}"))
    screen.page.keyboard.type(card)
    screen.page.keyboard.press("Enter")


def test_seats_queue_offline_and_a_wrong_card_holds_up_nothing(tablet, demo):
    screen = tablet("swedish-casino")
    screen.cut_off()
    scan(screen, 1, "r-1002")
    scan(screen, 2, "R-1003")
    scan(screen, 2, "NOBODY")
    screen.bet({1: "100"})
    screen.play("T 9")
    screen.page.reload()
    screen.play("T stand 8")
    screen.reconnect()
    screen.settled()
    assert screen.table.state()["round"]["status"] == "settled"
    assert [each["seat"] for each in screen.table.state()["seated"]] == [1]
    expect(screen.page.locator(".who")).to_have_text(["1 · R-1002", "2 · ?"])
    screen.inspect("patrons")
    screen.press("Patrons", "Seat 2: ?")
    expect(screen.page.get_by_role("dialog")).to_contain_text("No patron has that card number")
    screen.inspect("patrons-sheet")
    screen.press("R-1002 moves here")
    screen.settled()
    assert screen.table.state()["seated"] == [{"seat": 2, "spot": "main", "patron": "R-1002"}]


def test_a_marker_is_issued_at_the_tablet(tablet, demo, new_page):
    screen = tablet()
    scan(screen, 3, "R-1001")
    screen.settled()
    screen.press("Buy-in", "Marker", "Seat 3: R-1001")
    screen.inspect("buy-in")
    screen.press("500")
    supervisor = demo.member("supervisor")
    screen.page.get_by_label("Supervisor's number").fill(supervisor["number"])
    screen.page.get_by_label("PIN").fill(supervisor["pin"])
    screen.press("OK")
    expect(screen.page.get_by_role("dialog")).to_contain_text("This is marker 2")

    screen.press("Close", "More", "A marker is repaid", "Chips", *"200", "OK")
    screen.page.get_by_label("The marker's number").fill("2")
    screen.page.get_by_label("Supervisor's number").fill(supervisor["number"])
    screen.page.get_by_label("PIN").fill(supervisor["pin"])
    screen.inspect("repayment")
    screen.press("OK")
    expect(screen.page.get_by_role("dialog")).to_have_count(0)
    assert screen.table.supervisor.get("markers/2/").json()["owed"] == "300.00"


def test_at_a_scanners_table_a_patrons_card_is_no_playing_card(tablet, demo):
    code_map = demo.load_code_map("Beside patrons", "code,card\n01,Th\n02,9d\nR-1002,As\n")
    screen = tablet(cards_from="scanner", code_map=code_map)
    screen.bet({1: "100"})
    screen.page.keyboard.type("01\n")
    scan(screen, 1, "R-1002")
    expect(screen.page.get_by_role("dialog")).to_have_count(0)
    screen.page.keyboard.type("02\n")
    assert screen.settled()["seated"] == [{"seat": 1, "spot": "main", "patron": "R-1002"}]
    assert screen.plays() == ["Th 9d"]


@pytest.mark.usefixtures("alerts")
def test_the_demos_patrons_are_on_the_supervisors_pages(demo, new_page):
    page = new_page()
    eventually(lambda: "GUEST-" in demo.office("supervisor").get("/pit/").text)
    sign_in(page, demo, "supervisor", "/pit/")
    inspect(page, "pit-patrons")
    pages = {
        "patron": ("/patrons/1/", "Weekday regular"),
        "seats": ("/patrons/table/BJ1/", "the seat is freed"),
        "marker": ("/markers/1/", "Regular with credit"),
        "markers": ("/patrons/reports/markers/", "1,000.00"),
        "cases": ("/patrons/cases/", "2,500.00"),
    }
    for name, (path, text) in pages.items():
        page.goto(demo.url + path)
        expect(page.locator("#content")).to_contain_text(text)
        inspect(page, name)


def test_an_excluded_card_at_a_seat_that_is_taken_calls_the_pit_and_moves_nobody(tablet, demo):
    demo.caller("manager").post("patrons/", {"card": "BARRED-1", "exclusion": "barred"})
    screen = tablet()
    scan(screen, 1, "R-1002")
    scan(screen, 1, "BARRED-1")
    assert screen.settled()["seated"] == [{"seat": 1, "spot": "main", "patron": "R-1002"}]
    screen.bet({1: "100"})
    expect(screen.page.locator(".who")).to_have_text(["1 · R-1002 · Call the pit"])
    screen.inspect("patron-turned-away")


def test_a_waiting_marker_with_no_number_is_given_one_and_holds_up_nothing(tablet, demo):
    screen = tablet("swedish-casino")
    screen.cut_off()
    screen.press("Buy-in", "Voucher", "100")
    screen.bet({1: "25"})
    screen.play("A 9 K")

    def as_a_marker(route):
        route.continue_(post_data=route.request.post_data.replace("voucher", "marker"))

    screen.page.route("**/buy-ins/", as_a_marker)
    screen.reconnect()
    screen.press("Give it a number")
    supervisor = demo.member("supervisor")
    screen.page.get_by_label("Card number").fill("R-1001")
    screen.page.get_by_label("Supervisor's number").fill(supervisor["number"])
    screen.page.get_by_label("PIN").fill(supervisor["pin"])
    screen.press("OK")
    expect(screen.page.get_by_role("dialog")).to_contain_text("This is marker")
    screen.press("Close")
    screen.settled()
    assert screen.plays() == ["A 9 K"]
