"""However messy a table gets, the corrections that the guide prescribes lead to the true round.

The dealer makes the correction that fits each mishap, and otherwise only answers the screen. So a
card on the wrong hand is never put right by the way: it stays in the record and fails the test.
"""

import os
from collections import Counter
from random import Random

import pytest

from audit.integrity.verifying import whole
from audit.shifts import reconciling
from audit.shifts.tasks import reconcile
from tables.blackjack.cards import DECK
from tables.blackjack.money import format_amount
from tables.blackjack.presets import FIRST_FIVE, preset
from tables.blackjack.round import UP
from tables.blackjack.rules import SEATS
from tables.floor import states
from tables.floor.house.saving import save_code_map
from tables.models import CodeMap
from tests import messy
from tests.messy import TrueRound, last_rounds, words_of
from tests.pit import call_for, placing

SEEDS = int(os.environ.get("PITBOOK_MESSY_TABLES", "21"))
ROUNDS = 6
# These ask for no suit, since the dealer here mistypes only ranks.
BONUSES = [
    {"name": "21", "total": [21], "pays": 1},
    {"name": "four-cards", "cards_from": 4, "pays": "3:2"},
    {"name": "pair", "of_a_kind": 2, "plays_on": True, "pays": 2},
]
OTHER_GAMES = [("free-stakes", {}), ("spanish-deck", {"bonuses": BONUSES})]
MISHAPS = {
    "undo",
    "quick undo",
    "wrong rank",
    "wrong rank, stands differ",
    "wrong rank, eyes off the screen",
    "corrected after Deal",
    "entries dropped",
    "forgotten stand",
    "implied stand",
    "unreadable card",
    "unreadable hole card",
    "early card",
    "card before the hole card",
    "late cards",
    "late cards after Deal",
    "late card never typed",
    "repeated request",
    "cold memory",
}


class Dealer:
    """One at a table with no reader."""

    def __init__(self, table, random, seen):
        self.table, self.random, self.seen = table, random, seen
        self.screen = table.state()
        self.implies_stands = self.screen["equipment"]["implied_stands"]

    def chance(self, odds):
        return self.random.random() < odds

    def post(self, route, body, by=None, **headers):
        """The code of the refusal, if there is one."""
        headers["Idempotency-Key"] = f"{self.random.getrandbits(64):x}"
        path, codes = f"tables/{self.table.code}/{route}/", []
        for _ in range(1 + self.chance(0.05)):
            if self.chance(0.03):
                self.seen["cold memory"] += 1
                states._known.clear()
            answer = (by or self.table).request("POST", path, headers, json=body)
            assert answer.status_code in (201, 409), answer.text
            self.screen = answer.json()
            codes.append(self.screen.get("code"))
        self.seen["repeated request"] += len(codes) - 1
        assert codes[0] == codes[-1]
        return codes[0]

    def insist(self, route, body):
        """Do it, with a supervisor if one is asked for. Says whether one was."""
        refusal = self.post(route, body)
        if asked := refusal == "approval-needed":
            refusal = self.post(route, body | {"reason": "A slip"}, self.table.supervisor)
        assert refusal is None, (body, self.truth.words)
        return asked

    def tap(self, word):
        route, body = call_for(word)
        refusal = self.post(route, body)
        if refusal == "approval-needed":  # a stake, after a later card was entered and dropped
            assert word.startswith(("double", "split", "insure", "even-money"))
            refusal = self.post(route, body | self.approval)
        elif refusal == "read-already":
            refusal = self.post(route, body | {"again": True})
        return refusal is None

    def deal(self, bets):
        if self.chance(0.4) or self.screen["next"]["shuffle"]:
            self.insist("shoes", {})
        self.insist("rounds", placing(bets))

    def play(self, truth, next_bets):
        self.truth, self.next_bets, self.done = truth, next_bets, 0
        if self.screen["next"]["expects"] == "bets":
            self.deal(truth.bets)
        self.round = self.screen["round"]["id"]
        while self.move:
            self.take_a_turn()
        truth.check(self.record())

    @property
    def move(self):
        return next(iter(self.truth.moves[self.done :]), None)

    def record(self):
        return next(each for each in last_rounds(self.table) if each["id"] == self.round)

    def take_a_turn(self):
        move = self.move
        # Most cards are the seats' first two, which would leave few slips for the others.
        is_ordinary = move.place == messy.DEAL and move.before.deal[0] != UP
        if move.is_face_up and self.chance(0.25 if move is self.truth.moves[-1] else 0.04):
            self.mistap_and_undo()
        elif move.is_face_up and self.chance(0.07 if is_ordinary else 0.3):
            self.mistap_and_play_on()
        else:
            self.enter_or_forget()

    def enter_or_forget(self):
        if self.move.word == "stand" and not self.stand_is_implied() and self.chance(0.2):
            self.forget_a_stand()
        else:
            assert self.enter(), (self.screen["detail"], self.done, self.truth.words)

    def stand_is_implied(self):
        """Whether only stands on hard 17 or more come before the next card."""
        if not self.implies_stands or self.screen["strays"] or self.move.word != "stand":
            return False
        rest = (m for m in self.truth.moves[self.done :] if m.word != "stand" or not m.on_hard_17)
        return (move := next(rest, None)) and move.is_face_up and not move.on_hard_17

    def enter(self, how=None):
        """Enter the next true move. Says whether it was taken."""
        if self.stand_is_implied():
            self.seen["implied stand"] += 1
        else:
            self.announce_a_hit()
            if not (how or self.give)(self.move.word):
                return False
        self.done += 1
        return True

    def give(self, word):
        return self.tap(word)

    def announce_a_hit(self):
        if self.implies_stands and self.move.on_hard_17 and self.move.drawn:
            self.tap("hit")  # refused if it has been tapped already

    def mistap(self):
        self.announce_a_hit()
        return self.tap(messy.wrong_rank(self.random, self.move))

    def mistap_and_undo(self):
        if self.mistap():
            was_over = self.screen["round"]["status"] != "open"
            asked = self.insist("undo", {})
            assert asked or not was_over or self.screen["equipment"]["quick_undo"]
            self.seen["quick undo" if was_over and not asked else "undo"] += 1

    def mistap_and_play_on(self):
        word = self.move.word
        if not self.mistap():
            return
        fix = {"correction": "replace", "position": len(self.record()["entries"]), "entry": word}
        self.done += 1
        if not self.implies_stands and self.chance(0.25):
            self.seen["wrong rank, eyes off the screen"] += 1
            self.play_on(self.enter)
            fix["correction"] = self.reading_that_matches_the_felt(fix)
        else:
            self.seen["wrong rank"] += 1
            self.play_on(self.follow_the_frame)
        self.correct(fix)

    def play_on(self, enter):
        """Until the dealer happens to notice, or is stopped."""
        for _ in range(self.random.choice([1, 4, 99, 99])):
            if not (self.move and enter()):
                break

    def framed(self):
        """The place that the screen is waiting at."""
        step = self.screen["next"]
        places = {"insurance": messy.INSURANCE, "peek": messy.PEEK, "bets": (SEATS + 2, 0)}
        hand = (step["seat"], step["hand"]) if step["seat"] else messy.DEALER
        return places.get(step["expects"], hand)

    def follow_the_frame(self):
        """Enter a move where it was made, though a wrong card has the screen ask other things."""
        move = self.move
        ways_on = {"decision": "stand", "insurance": "close-insurance", "peek": "no-blackjack"}
        while self.framed() < move.place and (word := ways_on.get(self.screen["next"]["expects"])):
            self.seen["wrong rank, stands differ"] += word == "stand"
            assert self.tap(word)
        if move.place in (messy.DEAL, self.framed()):
            if move.drawn and self.implies_stands and self.screen["next"]["expects"] == "decision":
                self.tap("hit")
            if not self.tap(move.word):
                return False
        elif move.word == "stand" and self.framed() > move.place:
            self.seen["wrong rank, stands differ"] += 1
        elif move.is_face_up or move.place not in (messy.INSURANCE, messy.PEEK):
            return False
        self.done += 1
        return True

    def reading_that_matches_the_felt(self, fix):
        answer = self.table.send("corrections/preview", fix)
        felt = self.truth.words[: self.done]
        readings = answer.json()["readings"]
        matching = [each["correction"] for each in readings if words_of(each["round"]) == felt]
        assert matching, (fix, felt, [words_of(each["round"]) for each in readings])
        return matching[0]

    def forget_a_stand(self):
        self.seen["forgotten stand"] += 1
        position, stands = len(self.record()["entries"]) + 1, 1
        self.done += 1
        if self.implies_stands:  # those that the card should have implied are missing too
            while self.move and self.stand_is_implied():
                stands += self.enter()
            if self.move:
                self.enter()
        else:
            self.play_on(self.enter)
        self.correct(*[{"correction": "insert", "position": position, "entry": "stand"}] * stands)

    def has_dealt_again(self):
        """Perhaps begin the next round, if this one is over on the table and on the screen."""
        if self.move or self.screen["next"]["expects"] != "bets" or self.chance(0.4):
            return False
        self.deal(self.next_bets)
        return True

    def correct(self, *fixes):
        self.seen["corrected after Deal"] += self.has_dealt_again()
        before = words_of(self.record())
        for fix in fixes:
            self.insist("corrections", fix | {"round": self.round})
        record = self.record()
        words, story = words_of(record), (before, fixes, self.truth.words)
        # While a round is open, the API shows even a hole card that was read as face down.
        hidden = ["??" if move.before.wants_hole_card else move.word for move in self.truth.moves]
        assert words in (self.truth.words[: len(words)], hidden[: len(words)]), story
        if record["dropped"]:
            self.seen["entries dropped"] += 1
        else:
            assert not any(move.is_face_up for move in self.truth.moves[len(words) : self.done])
        self.done = len(words)  # the screen asks for the rest


class DealerWithReader(Dealer):
    def __init__(self, table, reader, random, seen):
        super().__init__(table, random, seen)
        self.reader = reader

    def read(self, code, **headers):
        refusal = self.post("cards", {"code": code}, self.reader, **headers)
        assert refusal in (None, "card-held")
        return refusal is None

    def tap(self, word):
        if self.screen["next"]["expects"] == "fate" and len(word) > 2:
            self.insist("strays", {"fate": "keep"})
        return super().tap(word)

    def give(self, word):
        if not self.move.drawn:
            return self.tap(word)
        if self.screen["strays"]:
            unread = {} if self.screen["strays"][0]["readable"] else {"card": word}
            return self.post("strays", {"fate": "deal"} | unread) is None
        if word != "??" and self.chance(0.9):
            # After any typing, the dealer is asked whether the reader's card is a new one.
            return self.read(word) or (self.waits_after_typing() and self.give(word))
        self.seen["unreadable hole card" if word == "??" else "unreadable card"] += 1
        return self.read("smudge") or self.give(word)

    def waits_after_typing(self):
        return self.screen["strays"][0]["cause"] == "after-typing"

    def take_a_turn(self):
        is_free = not self.screen["strays"]
        is_turning = self.move.is_face_up and not self.move.drawn
        is_asking = self.move.place in (messy.INSURANCE, messy.PEEK)
        if is_free and (is_turning or is_asking) and self.chance(0.6):
            self.draw_early(is_turning)
        elif is_free and self.chance(0.08):
            self.type_while_the_bridge_is_away()
        elif is_free:
            self.enter_or_forget()
        else:
            assert self.enter(), (self.screen["detail"], self.done, self.truth.words)

    def draw_early(self, is_turning):
        """The next card leaves the shoe before the dealer has tapped what came first."""
        card = next((move.drawn for move in self.truth.moves[self.done :] if move.drawn), None)
        if card:
            self.seen["card before the hole card" if is_turning else "early card"] += 1
            assert not self.read(card)
            assert self.post("strays", {"fate": "deal"}), "It is not that card's turn yet."
            self.done = len(words_of(self.record()))  # a card that waits implies no stand

    def type_while_the_bridge_is_away(self):
        first = self.done
        # A hole card whose face is on record was read, so the bridge was back by then.
        self.play_on(lambda: self.is_typable() and self.enter(self.tap))
        typed = [move.drawn for move in self.truth.moves[first : self.done] if move.drawn]
        if not typed:
            return
        self.seen["late cards after Deal" if self.has_dealt_again() else "late cards"] += 1
        untyped = [self.move.drawn] if self.move and self.move.word == self.move.drawn else []
        self.seen["late card never typed"] += len(untyped)
        for place, card in enumerate(spool := typed + untyped):
            self.read(card, **{"Pitbook-Waited": str(10 * (len(spool) - place))})
        while len(self.screen["strays"]) > len(untyped):
            self.insist("strays", {"fate": "typed", "count": 1})
        assert len(self.screen["strays"]) == len(untyped), (typed, untyped, self.truth.words)

    def is_typable(self):
        return self.move.word == "??" or not self.move.before.wants_hole_card


def work_a_shift(house, code_map, seed, seen):
    """Any fourteen seeds in a row have each rule set with and without a reader."""
    name, own = [*((name, {}) for name in FIRST_FIVE), *OTHER_GAMES][seed % 7]
    random, own, reads = Random(seed), own | {"decks": 8}, seed % 2 == 1
    options = {"implied_stands": seed % 3 == 0, "quick_undo": seed % 4 != 2, "seats": SEATS}
    options |= {"cards_from": "reader", "code_map": code_map} if reads else {}
    table = house.ready_table(f"T{seed}", name, own, **options)
    if reads:
        dealer = DealerWithReader(table, house.add_device(table.code, kind="reader"), random, seen)
    else:
        dealer = Dealer(table, random, seen)
    dealer.approval = house.approval()
    rules, bets, hand_win = preset(name, 2, own), messy.random_stakes(random, SEATS), 0
    for _ in range(ROUNDS):
        face_down = not reads or random.random() < 0.6
        truth = TrueRound(random, rules, bets, suits=reads, face_down=face_down)
        dealer.play(truth, bets := messy.random_stakes(random, SEATS))
        hand_win -= sum(truth.round.nets().values())
        seen.update(["round", *(word.split(":")[0] for word in truth.words if len(word) > 2)])
        seen.update("free" if each.free else each.line for each in truth.round.payouts())
    if dealer.screen["round"]["status"] == "open":  # the next was begun, and gets no card
        dealer.insist("undo", {})
    reconcile(shift := table.close_shift())
    figures = reconciling.latest(shift).figures
    assert (figures["hand_win"], figures["mismatches"]) == (format_amount(hand_win, 2), [])


@pytest.mark.slow
def test_a_messy_table_ends_with_the_true_cards_and_the_true_money(house):
    code_map = CodeMap(name="Shoe", codes={str(card).lower(): str(card) for card in DECK})
    save_code_map(code_map, None)
    seen = Counter()
    for seed in range(SEEDS):
        print("Seed", seed)
        work_a_shift(house, code_map, seed, seen)
    print(dict(seen))
    assert whole.verify(replay=True).faults == []
    assert MISHAPS | {"split", "double", "insure", "free", "21", "pair"} <= set(+seen)
