"""A physical table with a reader, whose two links stall, lose answers and repeat requests at will.

The server is the real book, with its events kept in memory. `Tablet` does what the screen's own
scripts do, and `Dealer` answers it from the felt alone: they never see a waiting card's face.
"""

from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from django.utils import timezone

from tables.api.answers import state_answer
from tables.blackjack.cards import DECK, FACE_DOWN, Card
from tables.blackjack.entries import Action
from tables.blackjack.felt import TURNING, Stage
from tables.blackjack.notation import format_step
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import Bet
from tables.floor import book
from tables.floor.cards.dealing import CardDealt
from tables.floor.cards.fates import StraySettled
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import ActionTaken, RoundBegun
from tables.records.rounds import stored_bets


class Happening(NamedTuple):
    """One thing that happens on the felt."""

    kind: str  # bets, card, hole, choice, or peek or turn, which a hole card that was read spares
    act: TablePayload  # as the dealer would tap it
    face: str | None = None  # as the reader would read it


def true_round(random, rules):
    """Return what happens in a random round, and each seat's net."""
    seats = sorted(random.sample(range(1, SEATS + 1), random.randint(1, 3)))
    bets = [Bet(seat, 50_00) for seat in seats]
    deck = [card for card in DECK if card.rank in rules.ranks]
    round, shoe = Round.begin(rules, bets), random.sample(deck, len(deck))
    begun = RoundBegun(stored_bets(bets, 2), confirms_hits=True)
    happenings, hole = [Happening("bets", begun)], None
    while not round.is_over:
        step, stage = next_of(round), round.felt.stage
        choices = [each for each in step.actions if each.name != "hit"]
        if stage in TURNING:
            is_shown = stage is not Stage.PEEK or round.felt.dealer[0].points + hole.points == 11
            is_shown &= stage is not Stage.PEEK or 1 in (hole.points, round.felt.dealer[0].points)
            kind, entry = ("turn", hole) if is_shown else ("peek", Action("no-blackjack"))
        elif round.wants_hole_card:
            kind, entry, hole = "hole", FACE_DOWN, shoe.pop()
        elif choices and not (step.ranks and random.random() < 0.4):
            kind, entry = "choice", random.choice(choices)
        else:
            kind, entry = "card", shoe.pop()
        round.play(entry)
        if isinstance(entry, Card):  # this dealer types a suit at once, where one may be asked for
            act = CardDealt(str(entry) if rules.bonuses else entry.rank)
        else:
            act = ActionTaken(format_step(entry, 2))
        act = CardDealt("??") if kind == "hole" else act
        face = {"card": str(entry), "hole": str(hole)}.get(kind)
        happenings.append(Happening(kind, act, face))
    return happenings, round.nets()


class Server:
    """It holds every event to the felt: what is on record has to be the start of what happened."""

    def __init__(self, state, felt):
        self.state, self.felt, self.now, self.answers = state, felt, timezone.now(), {}
        self.shown = 0  # how many of the happenings are on the screen

    def post(self, key, act, **sender):
        if key not in self.answers:
            _links, outcome = book.decide(self.state, act, Sender(**sender), self.now)
            before, self.state = self.state, outcome.state
            refusal = outcome.refusal and outcome.refusal.code
            self.answers[key] = refusal, self.state.position
            if self.state.position != before.position:
                self._hold_to_the_felt()
        return self.answers[key]

    def _hold_to_the_felt(self):
        round = self.state.current.round
        first, happenings, nets = self.felt.rounds[self.state.rounds - 1]
        spared = ("peek", "turn") if round.hole_mark in self.state.current.read else ()
        due = [(n, each) for n, each in enumerate(happenings) if n and each.kind not in spared]
        recorded = [format_step(entry, 2) for entry in round.entries]
        for word, (_place, true) in zip(recorded, due, strict=False):
            assert word in (true.face, true.act.play), (recorded, happenings)
        assert len(recorded) <= len(due), (recorded, happenings)
        assert not recorded or first + due[len(recorded) - 1][0] < self.felt.done, "It is ahead."
        assert not round.is_over or round.nets() == nets
        self.shown = first + (due[len(recorded)][0] if due[len(recorded) :] else len(happenings))


class Felt:
    def __init__(self):
        self.rounds, self.happenings, self.done = [], [], 0

    def add(self, happenings, nets):
        self.rounds.append((len(self.happenings), happenings, nets))
        self.happenings += happenings


class Link:
    """It stalls for a moment or for many rounds, and loses some of the answers that it carries."""

    def __init__(self, random):
        self.random, self.stalled_for = random, 0

    def is_up(self):
        if not self.stalled_for and self.random.random() < 0.02:
            self.stalled_for = self.random.choice([1, 2, 3, 5, 8, 20, 100])
        self.stalled_for = max(0, self.stalled_for - 1)
        return not self.stalled_for

    def loses_the_answer(self):
        return self.random.random() < 0.1


@dataclass
class Tap:
    act: TablePayload
    place: int | None = None  # of its happening, which only the dealer knows
    flags: dict = field(default_factory=dict)
    key: int = field(default_factory=count().__next__)
    stop: str | None = None
    at: dict | None = None  # if it has one of its own, the taps behind it keep theirs
    is_automatic: bool = False


class Tablet:
    def __init__(self, server, link):
        self.server, self.link, self.taps, self.base = server, link, deque(), None
        self._look()

    def _look(self):
        if self.server.state is not getattr(self, "state", None):
            self.state, self.shown = self.server.state, self.server.shown
            self.screen = state_answer(self.state)

    def add(self, tap):
        self.base = self.base if self.taps else self.screen["at"]
        self.taps.append(tap)

    def put_before(self, act, **flags):
        self.taps.appendleft(Tap(act, flags=flags, at=self.screen["at"]))

    def send_again(self, **flags):
        tap = self.taps.popleft()
        self.taps.appendleft(Tap(tap.act, tap.place, tap.flags | flags))
        self.base = self.screen["at"]

    def work(self):
        if not self.link.is_up():
            return
        if self.taps and not self.taps[0].stop:
            tap = self.taps[0]
            at = tap.at or self.base
            refusal, position = self.server.post(tap.key, tap.act, at=at, **tap.flags)
            if self.link.loses_the_answer():
                return
            if refusal and not tap.is_automatic:
                tap.stop = refusal
            else:
                self.taps.popleft()
                self.base = self.base if refusal or tap.at else position
        self._look()
        if not self.taps and self.screen["strays"] and self.screen["strays"][0]["follows"]:
            self.add(Tap(StraySettled("deal"), is_automatic=True))


class Reader:
    def __init__(self, server, link):
        self.server, self.link, self.spool = server, link, deque()

    def work(self):
        if self.spool and self.link.is_up():
            place, face = self.spool[0]
            act = CardDealt(face, read=True, raw=face or "smudge")
            refusal, _position = self.server.post(("read", place), act)
            assert refusal in (None, "card-held") or len(self.server.state.strays) == 100
            if not self.link.loses_the_answer():
                self.spool.popleft()


class Dealer:
    """They type a card that the screen does not show before they tap anything that follows it.

    At times they leave one untyped all the same, when the reader is working and only the tablet
    is not.
    """

    def __init__(self, random, felt, tablet, reader):
        self.random, self.felt, self.tablet, self.reader = random, felt, tablet, reader
        self.tapped, self.left_untyped, self.unread = 0, set(), -1
        self.asked = Counter()

    def work(self):
        tablet = self.tablet
        if tablet.taps and tablet.taps[0].stop:
            self._answer_for(tablet.taps[0])
        elif not tablet.taps and tablet.screen["strays"]:
            self._answer_for_the_reader()
        elif self.random.random() < 0.5:
            self._deal_on()

    def _deal_on(self):
        felt, tablet = self.felt, self.tablet
        # With no tap on its way, the screen says how much is on record.
        known = max(self.tapped, tablet.shown) if tablet.taps or self._is_lazy() else tablet.shown
        coming = felt.happenings[felt.done] if felt.done < len(felt.happenings) else None
        coming = coming if tablet.shown > self.unread else None
        is_quick = coming and coming.face and self.random.random() < 0.6
        if known < felt.done and not is_quick:
            self.tapped = known + 1
            if felt.happenings[known].face and self._is_with_the_server(known) and self._dares():
                self.left_untyped.add(known)
            else:
                tablet.add(Tap(felt.happenings[known].act, known))
        elif coming and (coming.face or known >= felt.done):
            felt.done += 1
            if coming.face:
                self._read(felt.done - 1, coming.face, known)
            elif known < felt.done:
                self.tapped = felt.done
                tablet.add(Tap(coming.act, felt.done - 1))

    def _read(self, place, face, known):
        chance = self.random.random()
        if chance < 0.01 and known == place and not self.reader.spool:
            self.unread = place  # the bridge was not running. They wait to see it typed.
        else:
            self.reader.spool.append((place, None if chance > 0.97 else face))

    def _is_with_the_server(self, place):
        server = self.tablet.server
        return ("read", place) in server.answers and not server.state.typed

    def _dares(self):
        return self.tablet.link.stalled_for and self.random.random() < 0.5

    def _is_lazy(self):
        return self.tablet.link.stalled_for and self.tapped - 1 in self.left_untyped

    def _answer_for(self, tap):
        tablet = self.tablet
        if tap.place is None:  # an answer that no longer fits the screen
            self._say("leave out an answer", tablet.taps.popleft)
        elif tap.place < tablet.shown:
            self._say("it is on the screen already", tablet.taps.popleft)
        elif tap.place > tablet.shown:
            self._enter_what_is_missing(tablet.put_before)
        elif tap.stop == "table-held" and self._has_tapped_every_card():
            for each in tablet.taps:
                each.flags = each.flags | {"ahead": True}
            self._say("I tapped every card", tablet.send_again)
        else:
            self._say("enter it now", lambda: tablet.send_again(ahead=True, again=True))

    def _has_tapped_every_card(self):
        places = [tap.place for tap in self.tablet.taps]
        return places[1:] and places == list(range(places[0], places[0] + len(places)))

    def _answer_for_the_reader(self):
        def add(act, **flags):
            tablet.add(Tap(act, flags=flags))

        tablet, (first, *_others) = self.tablet, (strays := self.tablet.screen["strays"])
        if first["typed_already"] and tablet.shown >= self.felt.done:
            fate = StraySettled("typed", count=sum(each["typed_already"] for each in strays))
            self._say("every card is on the screen", lambda: add(fate))
        elif not first["follows"]:
            self._enter_what_is_missing(add)

    def _enter_what_is_missing(self, enter):
        tablet = self.tablet
        missing, strays = self.felt.happenings[tablet.shown], tablet.screen["strays"]
        assert tablet.shown < self.felt.done, "A card waits that nobody can account for."
        self.tapped = max(self.tapped, tablet.shown + 1)
        if not (missing.face and strays) or strays[0]["typed_already"]:
            self._say("something came first", lambda: enter(missing.act, ahead=True, again=True))
        else:
            typed = None if strays[0]["readable"] else missing.act.play
            fate = StraySettled("deal", strays[0]["id"], typed)
            self._say("deal it" if strays[0]["readable"] else "unread", lambda: enter(fate))

    def _say(self, answer, do):
        self.asked[answer] += 1
        do()


def play(random, state, rounds):
    """Deal so many rounds until the last is on record, and return what the dealer was asked."""
    felt = Felt()
    for _ in range(rounds):
        felt.add(*true_round(random, state.posted.rules))
    server = Server(state, felt)
    tablet, reader = Tablet(server, Link(random)), Reader(server, Link(random))
    dealer = Dealer(random, felt, tablet, reader)
    for _ in range(1000 * (rounds + 5)):
        if server.shown == len(felt.happenings) and not (reader.spool or server.state.strays):
            assert server.state.hand_win == -sum(sum(n.values()) for *_, n in felt.rounds)
            return dealer.asked
        random.choice((dealer, tablet, reader, tablet, reader)).work()
    raise AssertionError(f"The table is stuck: {tablet.taps[0] if tablet.taps else tablet.screen}")
