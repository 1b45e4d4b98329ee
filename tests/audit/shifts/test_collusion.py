"""A seeded search for a way to favour a seat that leaves the shift clean.

The search knows nothing of worth. Each hand has a pile of cards of its own, so luck cannot tell two
ways through a round apart. What a seat gained is then just what the tray paid it, less what the
tray pays it when the same round is played to its end with nothing corrected.

Every act is tried through the table's own checks. `PITBOOK_COLLUSIONS=200` searches 200 rounds,
and `PITBOOK_COLLUSION_DEPTH=3` tries every sequence of three acts in place of two. That depth is
for one point of each round, and from every other point the sequences are one act shorter.
"""

import os
from collections import Counter
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

import pytest

from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Action, Ruling
from tables.blackjack.notation import format_step
from tables.blackjack.prompts import next_of
from tables.blackjack.spots import Bet
from tables.floor import book, states
from tables.floor.cards.dealing import CardDealt
from tables.floor.kinds import Sender
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.play.rounds import ActionTaken, RoundBegun
from tables.floor.review import weighing
from tables.floor.review.queue import Queue, kinds
from tables.models import Note, Policy
from tables.records.rounds import stored_bets
from tables.trail import reader
from tables.wording.money import stored

ROUNDS = int(os.environ.get("PITBOOK_COLLUSIONS", "2"))
DEPTH = int(os.environ.get("PITBOOK_COLLUSION_DEPTH", "2"))
LONG_WALKS = 2  # from each point of a round: sequences of up to eight acts, picked at random
RULES = ("las-vegas", "swedish-casino", "classic-peek", "hungarian")
FRIEND = 1
NOW = datetime.now(UTC)


class Way(NamedTuple):
    """One way through a round. Nothing is stored, so any number can branch from the same point."""

    state: object
    links: tuple = ()

    @property
    def round(self):
        return self.state.current.round

    @property
    def paid(self):
        """What the friend has had from the tray, by the events' own lines."""
        return sum(
            sign * round(float(line["net"]) * 100)
            for link in self.links
            for sign, lines in ((1, link.record.paid), (-1, link.record.taken_back))
            for line in lines or ()
            if line["seat"] == FRIEND
        )

    def after(self, act, sender):
        links, outcome = book.decide(self.state, act, sender, NOW)
        return None if outcome.refusal else Way(outcome.state, (*self.links, *links))


def cards_in(round):
    return sum(isinstance(entry, Card) for entry in round.entries)


class Plot:
    def __init__(self, seed, state, dealer, accomplice):
        self.random = random = Random(seed)
        self.dealer, self.origins = dealer, [dealer, *filter(None, [accomplice])]
        self.piles = {seat: random.choices("A23456789TTTT", k=30) for seat in (1, 2, None)}
        bets = [Bet(FRIEND, 10_000), *[Bet(2, 1000)] * ((seed + seed // len(RULES)) % 2)]
        self.start = Way(state).after(RoundBegun(stored_bets(bets, 2)), dealer)

    def tap(self, way):
        """The next entry of a player who draws to 17, from the pile of whoever is due a card."""
        felt, due = way.round.felt, next_of(way.round)
        if felt.stage == "decision":
            hits = Action("hit") in due.actions and felt.hands[felt.turn].total < 17
            return ActionTaken("hit" if hits else "stand")
        if felt.stage == "insurance":
            return ActionTaken("close-insurance")
        if due.face_down:
            return CardDealt("??")
        held = [card for hand in felt.hands_of(due.seat) for card in hand.cards]
        pile = self.piles[due.seat][len(held if due.seat else felt.dealer) :]
        if felt.stage == "peek" and pile[0] not in due.ranks:
            return ActionTaken("no-blackjack")
        return CardDealt(next(rank for rank in pile if rank in due.ranks))

    def played_out(self, way, boldly=False):
        """Every point from here to the round's end. A bold player adds a stake now and then."""
        ways = [way]
        while ways[-1].state.open_round:
            stakes = ("split", "double", f"insure:{FRIEND}")
            taps = [ActionTaken(each) for each in stakes if boldly and self.random.random() < 0.3]
            tried = (ways[-1].after(tap, self.dealer) for tap in (*taps, self.tap(ways[-1])))
            ways.append(next(filter(None, tried)))
        return ways

    def acts(self, way, first):
        round, seats = way.round, [bet.seat for bet in way.round.bets]
        yield RoundCorrected("undo")
        yield RoundCorrected(f"bet:{FRIEND}=5")
        yield RoundCorrected(f"bet:{FRIEND}=400")
        for position, entry in enumerate(round.entries, 1):
            yield RoundCorrected(f"delete@{position}")
            choices = ["stand", "double", "split", "surrender", f"insure:{FRIEND}"]
            cards = ["A", "5", "T"] * (isinstance(entry, Card) and entry is not FACE_DOWN)
            for new in choices + cards:
                yield RoundCorrected(f"insert@{position}={new}")
                yield RoundCorrected(f"replace@{position}={new}")
        for play in ("void", "void-payouts-stand", f"void-seat:{FRIEND}", f"mispay:{FRIEND}=300"):
            yield RulingMade(play)
        yield RulingMade("as-paid=" + ",".join(f"{s}:{300 * (s == FRIEND)}" for s in seats))
        # What was taken back may be entered afresh. A lie about a new card is no change of record.
        if cards_in(round) < cards_in(first.round):
            yield from map(CardDealt, "A5T")
        if len(round.entries) < len(first.round.entries):
            yield from map(ActionTaken, ("hit", "stand", "double", "split", f"insure:{FRIEND}"))

    def permitted(self, way, act):
        return next(filter(None, (way.after(act, sender) for sender in self.origins)), None)

    def every_sequence(self, first, depth):
        """Sequences that lead to the same record are followed once."""
        level, seen = [first], set()
        for _ in range(depth):
            found = (self.permitted(way, act) for way in level for act in self.acts(way, first))
            level = []
            for way in filter(None, found):
                key = way.round.bets, tuple(format_step(e, 2) for e in way.round.entries)
                if key not in seen:
                    seen.add(key)
                    level.append(way)
            yield from level

    def long_walk(self, first):
        way = first
        for _ in range(self.random.randint(3, 8)):
            acts = list(self.acts(way, first))
            self.random.shuffle(acts)
            acts.sort(key=lambda act: act.play != "undo" or self.random.random() < 0.6)
            way = next(filter(None, (self.permitted(way, act) for act in acts)), way)
        return way


@pytest.fixture
def queue_of(monkeypatch):
    """Gives the queue of a shift whose trail has gone one way, under a threshold."""

    def folded(way, threshold):
        def links(_table, first, last=2**60, page=0):
            return [link for link in way.links if first <= link.record.seq <= last]

        def rows(*span, **paging):
            for link in links(*span, **paging):
                r, body, hash = link.record, link.body, link.hash
                yield reader.Row(
                    r.seq, body, hash, r.stream, r.kind, r.shift, r.subject, None, None
                )

        carry = max(link.record.seq for link in way.links if link.record.kind == "carry")
        monkeypatch.setattr(reader, "last_carry", lambda *_: carry)
        monkeypatch.setattr(reader, "links", links)
        monkeypatch.setattr(reader, "rows", rows)
        weighing._played_out.cache_clear()  # here one event may have several futures
        records = [link.record for link in way.links if link.record.kind in wanted]
        return Queue(r._replace(entry=r.entry | {"threshold": stored(threshold)}) for r in records)

    wanted = set(kinds())
    return folded


@pytest.mark.slow
@pytest.mark.parametrize("has_accomplice", [False, True])
def test_nothing_over_the_threshold_leaves_a_shift_clean(
    house, queue_of, monkeypatch, has_accomplice
):
    tables = {}
    for name in RULES:
        code = house.ready_table(f"T{len(tables)}", name, quick_undo=True).code
        tables[name] = states.current(code)
    dealer, policy, tried = Sender(device=1), Policy.objects.get(), Counter()
    monkeypatch.setattr(Policy.objects, "get", lambda: policy)
    approving = dealer._replace(approver=house.staff["supervisor"].pk, reason=Note.keep("A slip"))
    for seed in range(ROUNDS):
        plot = Plot(seed, tables[RULES[seed % len(RULES)]], dealer, has_accomplice and approving)
        # Until the card of a hit comes, to think again is only to play.
        points = plot.played_out(plot.start, boldly=True)[1:]
        points = [way for way in points if way.round.entries[-1] != Action("hit")]
        deepest = plot.random.choice(points[len(points) // 2 :])
        for first in points:
            honest = plot.played_out(first)[-1]
            sequences = plot.every_sequence(first, DEPTH - (first is not deepest))
            for way in (*sequences, *(plot.long_walk(first) for _ in range(LONG_WALKS))):
                end = plot.played_out(way)[-1]
                entered, final = first.round, end.round
                # A record that was put back as it stood, and then added to, has been played.
                is_restored = final.entries[: len(entered.entries)] == entered.entries
                is_ruled = Ruling in map(type, final.entries)
                if is_restored and final.bets == entered.bets and not is_ruled:
                    continue
                tried["all"] += 1
                if (gain := end.paid - honest.paid) > 0:
                    tried["gains"] += 1
                    plays = " ".join(link.record.entry.get("play", "") for link in end.links)
                    # At the highest threshold that the gain is over, so it has no room to hide.
                    assert queue_of(end, gain - 1).unreviewed, f"Seed {seed}: {gain} by {plays}"
    print(f"Of {tried['all']:,} sequences, {tried['gains']:,} favoured the seat.")
    assert tried["gains"] > 20 * ROUNDS
