"""Whatever slips are made and corrected, a round pays what it would have paid without them."""

from random import Random

import pytest

from audit.shifts import reconciling
from audit.shifts.tasks import reconcile
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.round import Round
from tables.blackjack.rules import SEATS
from tables.floor import states
from tables.models import Event
from tests.house import EVERY_BET
from tests.pit import call_for, nets
from tests.tables.blackjack.games import BONUSES, CARDS, OWN_SIDE_BETS, play_out, random_bets

READINGS = ("hit_soft_21", "double_split_ten_ace", "second_card_after_insurance")
EVERY_SPOT = EVERY_BET | {"own_side_bets": OWN_SIDE_BETS}
GAMES = [
    *((name, {}) for name in PRESETS),
    ("swedish-pub", dict.fromkeys(READINGS, True)),
    ("free-stakes", EVERY_SPOT | {"bonuses": BONUSES[3], "must_hit_to": 11}),
    ("spanish-deck", EVERY_SPOT | {"bonuses": BONUSES[2], "surrender_against": ["A", "T"]}),
]


class ClumsyDealer:
    def __init__(self, house, table, random):
        self.table, self.random, self.approval = table, random, house.approval()
        self.slips = 0

    def recorded(self):
        entries = states.current(self.table.code).current.round.entries
        return [format_step(entry, 2) for entry in entries]

    def deal(self, bets, truth):
        wrong = self.random.choice(bets)
        amounts = {bet.address: format_amount(bet.amount, 2) for bet in bets}
        self.table.bet(amounts | {wrong.address: "77"})
        for count, word in enumerate(truth, start=1):
            for typed in self.fumbled(word):
                self.table.send(*call_for(typed))  # a slip may well be refused
            if self.random.random() < 0.2:
                self.put_right(truth[:count])
        where = {"seat": wrong.seat, "spot": wrong.spot}
        self.correct(correction="bet", amount=amounts[wrong.address], **where)
        self.put_right(truth)

    def fumbled(self, word):
        other = str(self.random.choice(CARDS)) if self.random.random() < 0.7 else "stand"
        if self.random.random() > 0.15:
            return [word]
        self.slips += 1
        return self.random.choice([[], [other], [word, word], [other, word]])

    def put_right(self, truth):
        while (record := self.recorded()) != truth:
            pairs = enumerate(zip(record, truth, strict=False))
            at = next((i for i, (a, b) in pairs if a != b), min(len(record), len(truth)))
            if at == len(record):
                route, body = call_for(truth[at])
                adds_stake = body.get("action") in ("double", "split", "insure", "even-money")
                self.table.accept(route, body | (self.approval if adds_stake else {}))
            elif at == len(truth) or self.random.random() < 0.2:
                self.table.accept("undo", self.approval)
            elif record[at + 1 : at + 2] == [truth[at]]:
                self.correct(correction="delete", position=at + 1)
            else:
                how = "insert" if truth[at + 1 : at + 2] == [record[at]] else "replace"
                self.correct(correction=how, position=at + 1, entry=truth[at])

    def correct(self, **body):
        self.table.accept("corrections", body | self.approval)


@pytest.mark.slow
def test_a_corrected_round_pays_what_the_clean_one_does_and_the_trail_only_grows(house):
    slips = 0
    for number, (name, own) in enumerate(GAMES):
        random, rules = Random(number), preset(name, 2, own | {"decks": 8})
        limits = {"min_bet": 1, "side_bet_max": 100_00, "seats": SEATS}
        table = house.ready_table(f"T{number}", name, own | {"decks": 8}, **limits)
        dealer, hand_win, trail = ClumsyDealer(house, table, random), 0, []
        for _ in range(5):
            bets = random_bets(random, rules)[: len(rules.spots) + 2]
            clean = play_out(random, Round.begin(rules, bets))
            table.accept("shoes")
            dealer.deal(bets, [format_step(entry, 2) for entry in clean.entries])
            assert nets(table.state()) == {s: format_amount(n, 2) for s, n in clean.nets().items()}
            hand_win -= sum(clean.nets().values())
            events = Event.objects.filter(stream=table.code).order_by("seq")
            before, trail = trail, [bytes(body) for body in events.values_list("body", flat=True)]
            assert trail[: len(before)] == before
        reconcile(shift := table.close_shift())
        figures = reconciling.latest(shift).figures
        assert (figures["hand_win"], figures["mismatches"]) == (format_amount(hand_win, 2), [])
        slips += dealer.slips
    assert slips > 20
