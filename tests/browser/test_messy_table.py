"""Whatever befalls the tablet, the server ends with the rounds that were really played."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tables.blackjack.cards import parse_card
from tables.blackjack.presets import preset
from tests import messy
from tests.browser.tablet import Tablet, sign_in
from tests.browser.test_keeping_taps import double_tap
from tests.browser.test_outages import lose_the_answer
from tests.messy import TrueRound, last_rounds
from tests.pit import eventually

pytestmark = pytest.mark.slow

ROUNDS = 3
MISHAPS = {
    "undo",
    "undo in an outage",
    "wrong rank",
    "double tap",
    "double tap in an outage",
    "outage",
    "lost answer",
    "reload",
    "reload in an outage",
    "spare",
}


class Dealer:
    def __init__(self, screen, new_page, random, seen):
        self.screen, self.new_page, self.random, self.seen = screen, new_page, random, seen
        self.unsent = None  # in an outage, what a spare would have to be told
        self.fix = None  # for a wrong rank that the dealer has yet to notice
        screen.page.clock.install()  # for double taps
        screen.page.reload()

    def chance(self, odds):
        return self.random.random() < odds

    @property
    def is_cut_off(self):
        return self.unsent is not None

    def note(self, mishap):
        self.seen[f"{mishap} in an outage" if self.is_cut_off else mishap] += 1

    def play(self, truths):
        self.screen.bet({seat: str(stake) for seat, stake in truths[0].bets.items()})
        for truth in truths:
            if truth is not truths[0]:
                self.enter("deal")
            for position, move in enumerate(truth.moves, start=1):
                self.meet_trouble()
                self.take_a_turn(move, position)
        self.reconnect()

    def take_a_turn(self, move, position):
        is_dealing_on = len(move.before.deal) > 1
        if self.fix and not is_dealing_on:
            self.correct()
        if move.is_face_up and self.chance(0.12):
            self.mistap_and_undo(move)
        if move.is_face_up and is_dealing_on and not self.fix and self.chance(0.1):
            self.fix = {"correction": "replace", "position": position, "entry": move.word}
            self.enter(messy.wrong_rank(self.random, move))
        else:
            self.enter(move.word)

    def enter(self, word):
        self.tap(word)
        if self.is_cut_off:
            self.unsent.append(word)

    def tap(self, word):
        if len(word) > 2 and ":" not in word and self.chance(0.3):
            self.note("double tap")
            self.screen.key(word).tap(trial=True)  # waits until the key is live
            double_tap(self.screen, self.screen.key(word))
        else:
            self.screen.play(word)

    def mistap_and_undo(self, move):
        card, after = parse_card(messy.wrong_rank(self.random, move)), move.before.copy()
        if after.objection(card):
            return
        after.play(card)
        if not after.is_over:  # or the Undo would be a supervisor's
            self.note("undo")
            self.screen.play(str(card))
            self.tap("undo")

    def correct(self):
        self.reconnect()
        self.note("wrong rank")
        at = self.screen.table.accept("corrections", self.fix)["at"]
        eventually(lambda: self.screen.kept()["state"]["at"] == at)
        self.fix = None

    def meet_trouble(self):
        if self.unsent and self.chance(0.05):
            self.take_a_spare()
        elif self.is_cut_off and self.chance(0.08):
            self.reconnect()
        elif not self.is_cut_off and self.chance(0.1):
            self.note("outage")
            self.screen.settled()
            self.screen.page.route("**/api/**", lambda route: route.abort())
            self.unsent = []
        if self.chance(0.07):
            self.note("reload")
            self.screen.kept()  # comes after the last tap's write, as any hand on Reload would
            self.screen.page.reload()
            expect(self.screen.prompt).to_be_visible()

    def reconnect(self):
        if self.unsent and self.chance(0.6):
            self.seen["lost answer"] += 1
            route = self.screen.kept()["taps"][0]["route"]
            self.screen.page.route(f"**/{route}/", lose_the_answer, times=1)
        self.screen.reconnect()
        self.unsent = None
        self.screen.settled()

    def take_a_spare(self):
        self.seen["spare"] += 1
        old, words, self.unsent = self.screen, self.unsent, None
        self.screen = self.paired_spare(old)
        self.screen.play(" ".join(words))
        self.screen.settled()
        old.reconnect()
        old.says("The table has moved on")
        ways = old.page.locator(".ways button")
        expect(ways.last).to_have_text("File as a gap")
        assert set(ways.all_inner_texts()) <= {"Leave it out", "File as a gap"}
        old.page.close()

    def paired_spare(self, old):
        pit = sign_in(self.new_page(), old.demo, "supervisor", "/pit/")
        pit.locator(f"#table-{old.table.code}").get_by_text("Pair a spare tablet").click()
        spare = Tablet(self.new_page(), old.demo, old.table, old.url)
        spare.page.clock.install()
        spare.page.goto(f"{spare.url}/table/")
        spare.page.get_by_label("Pairing code").fill(pit.locator("#code").inner_text())
        spare.press("Pair")
        pit.close()
        return spare


def test_a_messy_tablet_leaves_the_true_cards_and_the_true_money(tablet, new_page):
    seen = Counter()
    for name in ("classic-peek", "hungarian"):
        random, screen = Random(name), tablet(name)
        bets = messy.random_stakes(random)
        truths = [TrueRound(random, preset(name, 2), bets) for _ in range(ROUNDS)]
        Dealer(screen, new_page, random, seen).play(truths)
        for truth, recorded in zip(truths, reversed(last_rounds(screen.table)), strict=True):
            truth.check(recorded)
    print(dict(seen))
    assert set(seen) == MISHAPS
