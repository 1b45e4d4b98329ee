"""Short decks, free stakes, bonuses and a house's own side bets, as the dealer meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import SMALLEST
from tests.browser.test_paying import HARD_TO_READ, VIEWPORTS, advice
from tests.house import EVERY_BET
from tests.pit import nets
from tests.tables.blackjack.test_other_games import CHARLIE, DUTCH, FLUSH, OWN

pytestmark = pytest.mark.slow


@pytest.fixture(params=["online", "offline"])
def dealing(request, tablet):
    """Gives a function that opens a new table's screen, with the server or without it."""

    def at(*arguments, **settings):
        screen = tablet(*arguments, **settings)
        if request.param == "offline":
            screen.cut_off()
        return screen

    return at


def booked(screen):
    screen.reconnect()
    state = screen.settled()
    expect(screen.page.locator(".alarm")).to_have_count(0)
    return nets(state)


def test_a_short_deck_has_no_ten_a_rescue_and_a_bonus_that_asks_only_what_it_must(dealing):
    screen = dealing("spanish-deck", overrides={}, seats=12)
    expect(screen.key("T")).to_have_count(0)
    screen.bet({1: "5 5", 2: "5 5", 12: "5 5"})
    screen.play("5 6 6 9 6 7 7 ?? double 2")
    expect(screen.key("surrender")).to_have_text("Rescue")
    screen.photograph("rescue")
    screen.play("surrender 8")
    expect(advice(screen, 1)).to_have_text(["RescueTake 10"])
    screen.says("Which suit is the 6 on seat 2?")
    expect(screen.seat(2).locator(".card.asked")).to_contain_text("6")
    screen.photograph("bonus-suit")
    screen.play("s s s")
    expect(advice(screen, 2)).to_have_text(["6-7-8 in spadesPay 30"])
    screen.play("8 h c")  # two suits settle it, so the third is not asked for
    expect(advice(screen, 12)).to_have_text(["6-7-8Pay 15"])
    assert booked(screen) == {1: "-10.00", 2: "30.00", 12: "15.00"}


def test_free_stakes_bonuses_and_own_side_bets_are_placed_marked_paid_and_corrected(dealing):
    bonuses = {"bonuses": CHARLIE["bonuses"] + DUTCH["bonuses"]}
    screen = dealing("free-stakes", overrides=EVERY_BET | OWN | bonuses, lone="on")
    screen.tap(screen.seat(1).locator(".spot"))
    screen.press("5", "5", re.compile("Behind 1"), "25", re.compile("Tip"), "1")
    screen.tap(screen.page.locator(".key.bet").nth(1))
    screen.press("25", re.compile("busts"), "5")
    screen.inspect("own-side-bets")
    screen.press("Deal")
    screen.play("4 2 6 4 2 ??")
    expect(screen.key("split")).to_have_text("Free split")
    screen.play("split 6")
    expect(screen.key("double")).to_have_text("Free double")
    screen.play("double 9 K stand")
    expect(screen.seat(1).locator(".free")).to_have_text(["Free 10", "Free 25"] * 2)
    screen.inspect("free-stakes")
    screen.play("2 3 3")
    expect(advice(screen, 2)).to_have_text(["five-cardsPay 25"])
    screen.play("K 6")
    screen.says("Which suit is the dealer's 6?")
    screen.play("h s")
    screen.says("Dealer has 22: standing hands push")
    expect(advice(screen, 2)).to_have_text(["busts, bustPay 5", "five-cardsPaid 25"])
    screen.photograph("dealer-22")
    screen.play("undo")
    screen.press("Mistap", "OK")
    screen.play("h h")
    expect(advice(screen, 2).first).to_have_text("busts, voidPay 100")
    assert booked(screen) == {1: "0.00", 2: "125.00"}


def test_a_readers_card_waits_for_a_suit_and_one_that_the_decks_lack_for_a_supervisor(demo, tablet):
    screen = tablet("spanish-deck", overrides=FLUSH, cards_from="reader")
    reader = demo.add_reader(screen.table)
    screen.table.bet({1: 10, 2: 10})
    for card in ["2h", "Ks", "9c", "3h", "5s", "8d", "4", "2c"]:
        reader.send("cards", {"card": card})
    screen.says("tap the suit that is asked for")
    screen.press("Keep it as the next")
    screen.says("Which suit is the 4 on seat 1?")
    screen.play("h")
    expect(advice(screen, 1)).to_have_text(["flushPay 25"])
    screen.press("Deal the reader's card")
    screen.says("Seat 2 has 17")
    reader.send("cards", {"card": "Td"})
    screen.says("This table's decks have no card of that rank.")
    screen.press("Accept it")
    screen.approve()
    expect(screen.seat(2)).to_contain_text("Bust 27")


def test_twelve_seats_can_be_read(tablet):
    screen, seats = tablet("free-stakes", overrides=OWN | CHARLIE, seats=12), range(1, 13)
    bets = dict.fromkeys(seats, 125) | {"3/busts": 5, "11/queens": 5, 7: "2497.50"}
    first, second = "A T 8 5 2 T 9 T 6 T 9 T", "K 9 8 6 2 6 T T 4 7 3 8"
    screen.table.deal(f"{first} 7 {second} ?? stand split 3 double 9 T stand double 2", bets)
    rest = "2 3 4 K stand stand double K stand 5 stand stand Q"
    for play, prompt in ("", "Seat 5 has 4"), (rest, "Stand on 17"):
        screen.table.play(play)
        screen.says(prompt)
        for viewport in VIEWPORTS:
            screen.resize(viewport)
            screen.photograph(f"twelve-seats-{len(play)}")
            assert screen.page.locator(".felt").evaluate(HARD_TO_READ) == [], viewport


def test_long_words_and_a_seat_with_many_payouts_leave_every_seat_in_view(tablet):
    screen = tablet("classic-peek", overrides=EVERY_BET | DUTCH, seats=12)
    screen.page.add_init_script('Object.defineProperty(navigator, "languages", { value: ["hu"] })')
    screen.page.reload()
    bets = dict.fromkeys(range(1, 13), 25) | {"1/behind-1": 10, "1/tip": 1}
    screen.table.deal(f"7 {'T ' * 5}{'K ' * 6} A 7 {'9 ' * 11} ??", bets)
    rest = f"insure:1/behind-1 close-insurance no-blackjack 7 {'stand ' * 11} 8"
    for play, prompt in ("", "biztosítást"), (rest, "19"):
        screen.table.play(play)
        screen.says(prompt)
        for viewport in SMALLEST:
            screen.resize(viewport)
            screen.photograph(f"long-words-{len(play)}")
            assert screen.page.locator(".felt").evaluate(HARD_TO_READ) == [], viewport
