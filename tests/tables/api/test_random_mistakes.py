"""Whatever slips are made and corrected, a round pays what it would have paid without them."""

from random import Random

import pytest

from audit.shifts import reconciling
from audit.shifts.tasks import reconcile
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.round import Round
from tables.floor import states
from tables.models import Event
from tests.pit import call_for, nets
from tests.tables.blackjack.games import CARDS, play_out, random_bets

READINGS = ("hit_soft_21", "double_split_ten_ace", "second_card_after_insurance")


class ClumsyDealer:
    def __init__(self, house, table, random):
        self.table, self.random, self.approval = table, random, house.approval()
        self.slips = 0

    def recorded(self):
        entries = states.current(self.table.code).current.round.entries
        return [format_step(entry, 2) for entry in entries]

    def deal(self, bets, truth):
        wrong_seat = self.random.choice(list(bets))
        self.table.bet(bets | {wrong_seat: "77"})
        for count, word in enumerate(truth, start=1):
            for typed in self.fumbled(word):
                self.table.send(*call_for(typed))  # a slip may well be refused
            if self.random.random() < 0.2:
                self.put_right(truth[:count])
        self.correct(correction="bet", seat=wrong_seat, amount=bets[wrong_seat])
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
    for number, name in enumerate(PRESETS):
        own = {"decks": 8} | dict.fromkeys(READINGS if name == "swedish-pub" else (), True)
        random, rules = Random(name), preset(name, 2, own)
        table = house.ready_table(f"T{number}", name, own, min_bet=1)
        dealer, hand_win, trail = ClumsyDealer(house, table, random), 0, []
        for _ in range(6):
            clean = play_out(random, Round.begin(rules, random_bets(random, rules)[:3]))
            table.accept("shoes")
            bets = {bet.seat: format_amount(bet.amount, 2) for bet in clean.bets}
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
