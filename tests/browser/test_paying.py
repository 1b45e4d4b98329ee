"""What the felt says to pay, and whether it can be read."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import LANDSCAPE, PORTRAIT, SMALLEST
from tests.house import EVERY_BET

pytestmark = pytest.mark.slow

BETS = {1: 10, 2: 25, 3: 5}
VIEWPORTS = (PORTRAIT, LANDSCAPE, *SMALLEST)


def advice(screen, seat):
    return screen.seat(seat).locator(".tag > :first-child")


def test_a_corrected_round_shows_each_true_result_in_paying_order(tablet):
    screen = tablet("classic-peek")
    screen.table.deal("T T 9 7 9 K 8 ?? stand stand T", BETS)
    expect(screen.seat(3)).to_contain_text("Bust 27")
    screen.press("Fix", "Seat 3 stood before the 10")
    expect(advice(screen, 1)).to_have_text(["Pay 10"])
    expect(advice(screen, 2)).to_have_text(["Pay 25"])
    expect(advice(screen, 3)).to_have_text(["Push", "If you already took it, pay out 5 in all"])
    expect(screen.page.locator(".place")).to_have_text(["3", "2", "1"])
    screen.inspect("true-results")


def test_undoing_a_bust_names_no_money_but_what_may_have_been_taken(tablet):
    screen = tablet("classic-peek")
    screen.table.deal("T T 9 7 5 K 8 ??", BETS)
    screen.says("Seat 1 has 15")
    for _ in range(2):
        screen.play("K")
        expect(advice(screen, 1)).to_have_text(["Take 10"])
        screen.play("undo")
        expect(advice(screen, 1)).to_have_text(["If you already took it, pay out 10 in all"])
    screen.play("4")
    screen.says("Seat 1 has 19")
    expect(screen.page.locator(".tag")).to_have_count(1)
    expect(advice(screen, 1)).to_have_text(["If you already took it, pay out 10 in all"])


def test_what_was_shown_as_settled_is_compared_with_until_the_next_deal(tablet):
    screen = tablet("swedish-casino")
    screen.table.deal("T 9 9 stand 9", {1: 25})
    expect(advice(screen, 1)).to_have_text(["Pay 25"])
    for card, advised in (
        ("A", ["Take 25", "If you already paid it, take back 50 in all"]),
        (
            "T",
            [
                "Push",
                "The screen said: Take 25If you already took it, pay out 25 in all",
                "The screen said: Pay 25If you already paid it, take back 25 in all",
            ],
        ),
    ):
        screen.play("undo")
        screen.approve()
        screen.play(card)
        expect(advice(screen, 1)).to_have_text(advised)
    screen.page.reload()
    expect(advice(screen, 1)).to_have_text(advised)
    screen.inspect("two-earlier-results")
    screen.play("deal")
    expect(screen.page.locator(".tag")).to_have_count(0)


def test_a_settled_round_that_is_corrected_gives_each_difference_only_as_an_if(tablet):
    screen = tablet("classic-peek")

    def correct(**correction):
        screen.table.accept(
            "corrections", correction | {"reason": "Mistap"}, screen.table.supervisor
        )

    screen.table.deal("T T 9 8 9 K 8 ?? stand stand stand T", BETS)
    correct(correction="bets", bets=[{"seat": n, "amount": "15"} for n in BETS])
    expect(advice(screen, 1)).to_have_text(["Pay 15", "If you already paid it, pay only 5 more"])
    expect(advice(screen, 2)).to_have_text(
        ["Pay 15", "If you already paid it, take back 10 in all"]
    )
    expect(advice(screen, 3)).to_have_text(["Take 15", "If you already took it, take only 10 more"])
    screen.inspect("differences")
    correct(correction="replace", position=7, entry="K")
    expect(advice(screen, 3)).to_have_text(
        [
            "Pay 15",
            "The screen said: Take 15If you already took it, pay out 30 in all",
            "The screen said: Take 5If you already took it, pay out 20 in all",
        ]
    )
    expect(advice(screen, 1)).to_have_text(["Pay 15", "If you already paid it, pay only 5 more"])


def test_what_was_settled_earlier_in_the_round_is_no_reason_for_an_if(tablet):
    screen = tablet("classic-peek")
    screen.table.deal("T 9 A 9 8 ?? insure:1 close-insurance no-blackjack stand 7", {1: 10, 2: 25})
    expect(screen.seat(2)).to_contain_text("Bust 24")
    screen.press("Fix", "Seat 2 stood before the 7")
    expect(advice(screen, 1)).to_have_text(["InsuranceTaken 5", "Pay 10"])
    expect(advice(screen, 2)).to_have_text(["Take 25"])


# Every piece of text that is too small, outside its seat or the felt, or under something else.
HARD_TO_READ = """felt => {
    const texts = document.createTreeWalker(felt, NodeFilter.SHOW_TEXT), faults = [];
    const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1;
    while (texts.nextNode()) {
        const text = texts.currentNode, element = text.parentNode, range = document.createRange();
        range.selectNode(text);
        if (!element.checkVisibility({ visibilityProperty: true })) continue;
        const frame = element.closest(".card, .tag, .seat, .dealer");
        for (const line of range.getClientRects()) {
            const size = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
            const ends = [line.left + 1, line.right - 1].map(
                x => document.elementFromPoint(x, line.top + line.height / 2));
            const isPlace = element.matches(".place");
            const seen = ends.every(each => frame.contains(each)
                && (isPlace || !each.matches(".place")));
            const fits = isPlace || within(line, frame.getBoundingClientRect());
            const onFelt = line.bottom <= felt.getBoundingClientRect().bottom;
            if (line.width > 6 && !(size >= 13 && seen && fits && onFelt)) faults.push(text.data);
        }
    }
    return faults;
}"""
EXTRAS = {"behind-1": 25, "behind-2": 135, "tip": 5, "pairs": 5, "poker": 5, "over-13": 5}


@pytest.mark.parametrize(("seat", "others"), [(4, ""), (1, ""), (4, "123567"), (7, "123456")])
def test_a_four_hand_split_with_every_extra_bet_can_be_read(tablet, seat, others):
    screen = tablet("las-vegas", overrides=EVERY_BET)
    seats = sorted([seat, *map(int, others)])
    bets = dict.fromkeys(seats, 25) | {f"{seat}/{spot}": bet for spot, bet in EXTRAS.items()}
    first = " ".join("8h" if each == seat else "T" for each in seats)
    second = " ".join("8d" if each == seat else "9" for each in seats)
    before = " ".join("stand" for each in seats if each < seat)
    after = " ".join("stand" for each in seats if each > seat)
    split = "split 8s split 8c split 3 double 9 T stand 2 3 4 stand A"

    def check(name):
        for viewport in VIEWPORTS:
            screen.resize(viewport)
            screen.photograph(f"{name}-{seat}-of-{len(seats)}")
            assert screen.page.locator(".felt").evaluate(HARD_TO_READ) == []

    screen.table.deal(f"{first} 8s {second} ?? {before} {split}", bets)
    screen.says("hand 4 has soft 19")
    check("four-hands")
    screen.table.play(f"stand {after} K")
    screen.says("Stand on 18")
    check("four-hands-paid")


def test_seven_seats_that_each_split_to_four_hands_have_every_amount_on_screen(tablet):
    screen, seats = tablet("las-vegas"), range(1, 8)
    pairs = ["2", "3", "4", "6", "7", "8", "9"]
    hands = [
        f"split {rank} split {rank} split {draws}"
        for rank, draws in zip(
            pairs,
            [
                "T 7 stand T 6 stand J Q J 2 stand",
                "T 6 stand Q 5 stand Q K Q 2 stand",
                "K 5 stand K 4 stand J J J 2 stand",
                "K 3 stand K 2 stand Q Q T stand",
                "T 2 stand A stand 5 K 3 stand",
                "A stand T stand 5 Q 4 stand",
                "T stand 9 stand 5 T 3 stand",
            ],
            strict=True,
        )
    ]
    deal = " ".join([*pairs, "T", *pairs, "??", "no-blackjack"])
    screen.table.deal(" ".join([deal, *hands[:-1]]), dict.fromkeys(seats, "2497.50"))
    for play, prompt in ("", "Seat 7 has 18"), (f"{hands[-1]} 8", "Stand on 18"):
        state = screen.table.play(play)
        screen.says(prompt)
        for viewport in VIEWPORTS:
            screen.resize(viewport)
            screen.photograph(f"seven-splits-{len(play)}-{viewport['height']}")
            assert screen.page.locator(".felt").evaluate(HARD_TO_READ) == []
            for seat in state["round"]["seats"]:
                due = screen.seat(seat["seat"]).locator(".sum-due").filter(visible=True)
                expect(due).to_have_count(
                    len({(p["outcome"], p["early"]) for p in seat["payouts"]})
                )
            expect(screen.page.locator(".dealer .card").last).to_be_in_viewport(ratio=1)


def test_a_closed_shift_shows_nothing_as_due(tablet):
    screen = tablet("classic-peek")
    screen.table.deal("T 9 K ?? stand 8", {1: 10})
    expect(advice(screen, 1)).to_have_text(["Pay 10"])
    screen.table.close_shift()
    expect(advice(screen, 1)).to_have_text(["Paid 10"])


def test_fix_changes_a_suit_in_one_tap(tablet):
    screen = tablet("classic-peek", overrides=EVERY_BET)
    screen.table.deal("8h 5 8h ??", {1: 10, "1/pairs": 5})
    expect(screen.seat(1)).to_contain_text("Pay 125")
    screen.press("Fix")
    screen.tap(screen.page.locator(".line").nth(3))
    screen.inspect("fix-a-suit")
    screen.press("♠", "Save")
    expect(screen.seat(1)).to_contain_text("Pay 30")
    assert screen.plays() == ["8h 5 8s ??"]


def test_a_ten_and_a_nine_lie_apart(tablet):
    screen = tablet("swedish-casino")
    screen.table.deal("T T 9 stand 9")
    screen.says("Stand on 19")
    for hand in (screen.seat(1), screen.page.locator(".dealer")):
        ten, nine = (card.bounding_box() for card in hand.locator(".card").all())
        assert nine["x"] - (ten["x"] + ten["width"]) >= 3
    assert screen.page.locator(".felt").evaluate(HARD_TO_READ) == []


def test_a_question_about_a_suit_leaves_the_next_step_in_sight(tablet):
    screen = tablet("classic-peek", overrides=EVERY_BET)
    screen.table.deal("8 5 A 8 6 ??", {1: 10, "1/pairs": 5, 2: 10})
    steps = {
        "close-insurance": "Offer insurance",
        "no-blackjack": "Check the hole card",
        "stand double": "Seat 1 has 16",
        "9": "Card to seat 2",
        "5": "Turn the hole card",
        "2": "Card to the dealer",
    }
    for play, step in steps.items():
        expect(screen.prompt.locator("strong")).to_have_text(step)
        screen.says("Which suit is the 8 on seat 1?")
        screen.play(play)
    expect(screen.prompt.locator("strong")).to_have_text("Which suit is the 8 on seat 1?")
