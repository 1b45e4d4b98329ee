"""Readers and scanners, as the dealer meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALL
from tests.pit import nets

pytestmark = pytest.mark.slow

# With times of its own, since a busy machine cannot be trusted to type at a scanner's speed.
TYPE = """([text, pause, gap]) => {
    window.now = (window.now ?? 0) + pause;
    for (const letter of text) {
        const target = document.activeElement, key = letter === "\\n" ? "Enter" : letter;
        const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
        Object.defineProperty(event, "timeStamp", { value: (window.now += gap) });
        const isLeftAlone = target.dispatchEvent(event);
        if (isLeftAlone && key === letter && target.matches("input")) target.value += key;
    }
}"""


def scan(screen, text, after=5000, gap=5):
    screen.page.evaluate(TYPE, [text, after, gap])


def readable(screen):
    return [stray["readable"] for stray in screen.settled()["strays"]]


def test_a_readers_card_shows_and_an_unwanted_one_holds_the_table(demo, tablet):
    screen = tablet("classic-peek", cards_from="reader")
    reader = demo.add_reader(screen.table)
    assert reader.refuse("cards", {"card": "Ah"}) == "card-held"
    screen.says("What became of the reader's card?")
    screen.inspect("stray")
    screen.press("Keep it as the next")
    screen.settled()
    screen.bet({1: "100"})
    screen.says("Dealer's up card")
    for card in ("6d", "Ks", "9c"):
        reader.accept("cards", {"card": card})
    expect(screen.seat(1)).to_contain_text("Pay 150")


@pytest.fixture
def scanner(demo, tablet, request):
    """A scanner's table with a bet placed. Each half of the code 1013 is a card too."""
    codes = "code,card\nS1D,Ah\nD2U,6d\nU3P,Ks\n1013,9c\n10,2c\n13,3c\n013,3c\n"
    code_map = demo.load_code_map(request.node.name[-60:], codes)
    screen = tablet("swedish-casino", cards_from="scanner", code_map=code_map)
    screen.bet({1: "100"})
    return screen


def test_a_scanner_types_codes_that_would_otherwise_be_keys(scanner):
    scan(scanner, "S1D\nD2U\n")
    scanner.press("Day dealer")  # a relief has begun to sign in
    scan(scanner, "102", gap=200)
    scan(scanner, "U3P\n")
    assert nets(scanner.settled()) == {1: "150.00"}
    expect(scanner.page.locator("[name=number]")).to_have_value("102")


def test_a_scanners_prefix_is_no_part_of_the_code(scanner):
    scanner.page.keyboard.type("]C0S1D\n")
    scan(scanner, "]d2D2U\n")
    scanner.press("Day dealer")
    scan(scanner, "]C01013\n")
    scanner.settled()
    assert scanner.plays() == ["Ah 6d 9c"]


def test_half_a_scanned_code_is_no_card_wherever_the_focus_is(scanner):
    scan(scanner, "10")
    scan(scanner, "13\n", after=3000)
    scan(scanner, "10")
    scan(scanner, "\n")  # a person's Enter
    scan(scanner, "10")
    scanner.press("Day dealer")
    scan(scanner, "13\n")
    for head, tail, pause in (("10", "13\n", 80), ("10", "13\n", 3000), ("1", "013\n", 80)):
        scan(scanner, head)
        scan(scanner, tail, after=pause)
    scan(scanner, "1013\n")
    assert readable(scanner) == [False] * 6 + [True]
    assert scanner.plays() == [""]


def test_a_good_card_behind_an_unreadable_one_is_labelled_truly(scanner):
    scan(scanner, "noise\nD2U\n")
    scanner.says("It could not be read")
    scanner.press("Unread: type it (1/2)", "9")
    scanner.says("It came while another was waiting")
    scanner.inspect("behind-unreadable")
    scanner.press("Deal the reader's card")
    scanner.settled()
    assert scanner.plays() == ["9 6d"]


@pytest.fixture
def early_card(demo, tablet):
    """The reader has sent the dealer's third card, an 8, before the hole card was typed."""
    screen = tablet("classic-peek", cards_from="reader")
    screen.bet({1: "50"})
    screen.settled()
    reader = demo.add_reader(screen.table)
    reader.play("Th Kd 7s")
    assert reader.refuse("cards", {"code": "noise"}) == "card-held"
    screen.press("Unread: type it", "Face down")
    screen.play("no-blackjack")
    screen.says("Seat 1 has 17")
    screen.play("stand")
    screen.says("Turn the hole card")
    assert reader.refuse("cards", {"card": "8c"}) == "card-held"
    screen.says("Tap the hole card first")
    return screen


def test_a_kept_card_is_not_dealt_as_the_hole_card(early_card):
    screen, ways = early_card, early_card.page.locator(".ways button")
    expect(ways).to_have_text(
        ["It was the hole card that was read", "Keep it as the next", "Burn it", "No card came"]
    )
    screen.inspect("hole-card-first")
    screen.press("Keep it as the next")
    expect(ways).to_have_text(["Burn it", "No card came"])
    state = screen.settled()
    assert (state["round"]["dealer"]["cards"], len(state["strays"])) == (["Kd", "??"], 1)


def test_a_hole_card_that_was_read_as_it_was_turned_can_be_dealt(early_card):
    early_card.press("It was the hole card that was read")
    early_card.says("Stand on 18")


@pytest.mark.parametrize("kept", [False, True])
def test_the_hole_card_is_typed_before_the_card_that_waits(early_card, kept):
    if kept:
        early_card.press("Keep it as the next")
    assert "6" in early_card.settled()["next"]["ranks"]
    early_card.play("6")
    if not kept:
        early_card.press("Deal the reader's card")
    expect(early_card.seat(1)).to_contain_text("Pay 50")


def late(reader, card):
    """Send a card as a bridge does that has been offline for a minute."""
    path, waited = f"tables/{reader.code}/cards/", {"Pitbook-Waited": "60"}
    assert reader.request("POST", path, waited, json={"card": card}).json()["code"] == "card-held"


def test_late_cards_that_the_dealer_has_typed_are_not_dealt_again(demo, tablet):
    screen = tablet("las-vegas", SMALL, cards_from="reader")
    reader = demo.add_reader(screen.table)
    screen.bet({1: "25"})
    screen.play("A 9 K ??")
    expect(screen.seat(1)).to_contain_text("37.50")
    if screen.settled()["round"]["status"] == "open":
        screen.play("8")
    screen.play("deal")
    screen.settled()
    for card in ("Ah", "9d", "Ks", "8c", "2c"):
        late(reader, card)
    screen.says("It may be one that you typed.")
    screen.inspect("late")
    screen.press("I typed these already")
    assert len(screen.settled()["strays"]) == 1
    screen.says("It came late.")
    screen.press("I typed these already")  # nobody typed the 2, so a supervisor has to agree
    screen.approve()
    screen.says("Card to seat 1")
    assert screen.plays()[-1] == ""


def test_a_card_waits_for_an_implied_stand_and_the_hole_card(demo, tablet):
    screen = tablet("las-vegas", cards_from="reader", implied_stands="on")
    screen.table.bet({1: 50})
    reader = demo.add_reader(screen.table)
    reader.play("Th 9d 8s")
    assert reader.refuse("cards", {"code": "smudge"}) == "card-held"
    screen.press("Unread: type it", "Face down")
    screen.says("Seat 1 has 18")
    screen.settled()
    assert reader.refuse("cards", {"card": "8c"}) == "card-held"
    screen.says("Keep it as the next, and then tap Stand and the hole card.")
    screen.press("Keep it as the next")
    screen.play("stand")
    screen.says("Tap the hole card first")
    screen.play("6")
    expect(screen.seat(1)).to_contain_text("Pay 50")


@pytest.fixture
def two_seats(demo, tablet):
    """Seat 1 has 18 and seat 2 has 10, against a 7 and a jack."""
    screen = tablet("classic-peek", cards_from="reader")
    screen.reader = demo.add_reader(screen.table)
    screen.bet({1: "50", 2: "50"})
    screen.settled()
    for card in ("Tc", "4d", "7h", "8c", "6s", "Jd"):
        screen.reader.accept("cards", {"card": card})
    screen.says("Seat 1 has 18")
    return screen


def highlighted(screen):
    return screen.page.locator(".ways .go")


def test_a_readers_hit_is_dealt_with_no_tap_once_the_tablet_has_nothing_to_send(two_seats):
    two_seats.play("stand")
    two_seats.settled()
    for card in ("2h", "7s"):
        two_seats.reader.accept("cards", {"card": card})
    two_seats.says("Seat 2 has 19")
    expect(two_seats.page.locator(".ways button")).to_have_count(0)


def test_a_stand_that_waited_on_the_tablet_stays_with_its_seat(two_seats):
    screen = two_seats
    screen.cut_off()
    screen.play("stand")
    screen.reader.accept("cards", {"card": "9s"})
    screen.reconnect()
    screen.says("You tapped Stand. Compare the screen with the table")
    expect(highlighted(screen)).to_have_count(0)
    screen.inspect("where-does-it-belong")
    screen.press("It comes next")
    screen.says("Seat 2 has 19")
    screen.play("stand")
    assert nets(screen.settled()) == {1: "50.00", 2: "50.00"}


def test_a_hit_that_came_before_a_waiting_stand_is_put_before_it(two_seats):
    screen = two_seats
    screen.cut_off()
    screen.reader.accept("cards", {"card": "2s"})
    screen.play("stand")
    screen.reconnect()
    screen.press("The reader's card came before it")
    expect(screen.seat(1)).to_contain_text("20")
    screen.press("It comes next")
    screen.says("Seat 2 has 10")


def test_rounds_that_were_tapped_in_full_while_the_reader_went_on_need_two_answers(two_seats):
    screen = two_seats
    screen.cut_off()
    screen.play("stand 9 stand deal K 5 9 Q 6 ?? stand double 9")
    for card in ("9s", "Kh", "5h", "9h", "Qh", "6h", "8d", "9d"):
        screen.reader.send("cards", {"card": card})
    screen.reconnect()
    screen.press("It comes next, and I tapped every card")
    screen.says("It may be one that you typed")
    screen.inspect("typed-already")
    screen.press("I typed these already")
    screen.says("Turn the hole card")
    screen.play("8")
    assert nets(screen.settled()) == {1: "50.00", 2: "100.00"}


def test_a_hole_card_that_was_tapped_too_is_asked_about_though_the_round_is_over(two_seats):
    screen = two_seats
    screen.cut_off()
    screen.play("stand 9 stand J")
    screen.reader.accept("cards", {"card": "9s"})
    screen.reconnect()
    screen.press("It comes next, and I tapped every card", "It is on the screen already")
    screen.press("I typed these already")
    assert nets(screen.settled()) == {1: "50.00", 2: "50.00"}


@pytest.mark.parametrize("read", [{"card": "9s"}, {"code": "smudge"}])
def test_a_card_that_was_typed_while_the_reader_stalled_is_not_dealt_again(two_seats, read):
    screen = two_seats
    screen.play("stand 9")
    screen.settled()
    assert screen.reader.refuse("cards", read) == "card-held"
    screen.says("It may be one that you typed")
    expect(highlighted(screen)).to_have_count(0)  # it could also be a second 9
    screen.press("I typed these already")
    screen.says("Seat 2 has 19")
    screen.play("stand")
    assert nets(screen.settled()) == {1: "50.00", 2: "50.00"}
