"""A seeded floor of hand histories, with honest players and whatever is planted among them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from audit.protection.survey.counting import ACE_FIVE, HIGH_LOW
from audit.protection.survey.floor import Examined, Survey, by_shoe
from audit.protection.survey.game import game_for
from audit.protection.survey.rounds import History, SurveyedRound
from benchmarks import habits
from benchmarks.habits import Player, View
from tables.blackjack import choices, corrections, histories
from tables.blackjack.cards import DECK, FACE_DOWN, Card, count, is_blackjack
from tables.blackjack.entries import Action, Correction, Ruling, Step
from tables.blackjack.felt import Stage
from tables.blackjack.notation import format_step
from tables.blackjack.round import Round
from tables.blackjack.spots import Bet, format_address
from tables.odds.hands import POINTS, Ints

SHOES_A_TURN = 3  # of a dealer at one table
GAMES = ("las-vegas", "las-vegas", "spanish-deck", "free-stakes")
_COUNTS = np.array([HIGH_LOW, ACE_FIVE, [1, 1, 1, 1, 0, 0, 0, 0, 0, -1]])


@dataclass
class PlantedTable:
    name: str
    players: list[Player]
    random: Random
    game: str = "las-vegas"
    slips: float = 0.02  # the share of rounds in which an honest mistake is corrected
    dealer: str | None = None  # one who never moves on
    shoes: int = 0

    def __post_init__(self) -> None:
        self.written: dict[str, object] = {"preset": self.game, "side_bets": ["over-under"]}
        if self.game == "spanish-deck":  # with fewer tens, under 13 would favour the player
            self.written["over_under_pays"] = {"over-13": "6:5", "under-13": "9:10"}
        self.rules = histories.rules_of(self.written, 2)
        self._full = [card for card in DECK * self.rules.decks if card.rank in self.rules.ranks]
        self.cards = self._full.copy()
        # Each count is balanced for the game's decks.
        self._tags = _COUNTS - _COUNTS[:, [c.points - 1 for c in self.cards]].mean(1)[:, None]

    def without(self, number: int, points: int) -> None:
        for card in self.random.sample([c for c in self.cards if c.points == points], number):
            self.cards.remove(card)

    def shoe(self, dealer: str) -> Iterator[History]:
        """Dealt three quarters down."""
        self.shoes += 1
        shoe, busted = self.random.sample(self.cards, len(self.cards)), False
        unseen = _by_points(self._full)  # as people believe, who do not know of missing cards
        while len(shoe) > len(self.cards) / 4:
            (high_low, fives, over), decks = (-self._tags @ unseen).tolist(), len(shoe) / 52
            depth = 1 - len(shoe) / len(self.cards)
            counts, favoured = (
                (high_low / decks, fives, over / decks),
                partial(self._favours, unseen),
            )
            view = View(self.random, *counts, favoured, depth, busted)
            bets = list(self._bets(view))
            seated = {bet.seat: self.players[bet.seat - 1] for bet in bets}
            dealing = _Dealing(Round.begin(self.rules, bets), seated, shoe, view)
            round = dealing.played(self.random.random() < self.slips)
            unseen -= _by_points(round.felt.cards())
            busted = count(round.felt.dealer)[0] > 21
            _remember(round, seated)
            yield {
                "table": self.name,
                "shoe": f"{self.name}/{self.shoes}",
                "dealer": dealer,
                "patrons": {str(seat): player.name for seat, player in seated.items()},
                "rules": self.written,
                "bets": {format_address(b.seat, b.spot): str(b.amount // 100) for b in bets},
                "play": " ".join(format_step(step, 2) for step in dealing.steps),
            }

    def _favours(self, unseen: Ints, spot: str) -> bool:
        [line], pairs = self.rules.sides[spot].lines, np.outer(unseen, unseen) - np.diag(unseen)
        wins = pairs[np.isin(POINTS[:, None] + POINTS, line.hard_total)].sum()
        return bool(wins * line.pays[0] > (pairs.sum() - wins) * line.pays[1])

    def _bets(self, view: View) -> Iterator[Bet]:
        for seat, player in enumerate(self.players, 1):
            if units := habits.BETTING[player.betting](player, view):
                player.units = units
                yield Bet(seat, 100 * player.unit * units)
                sides = habits.SIDING[player.siding](player, view).items()
                yield from (Bet(seat, 100 * player.unit * n, spot) for spot, n in sides if n)


def _by_points(cards: list[Card]) -> Ints:
    return np.bincount([card.points for card in cards], minlength=11)[1:]


def _remember(round: Round, seated: dict[int, Player]) -> None:
    for seat, net in round.nets().items():
        seated[seat].nets = [*seated[seat].nets[-7:], net]
        seated[seat].last_cards = sum(card.points for card in round.felt.cards_of(seat)[:2])
    for bet in round.felt.side_bets:
        player = seated[bet.seat]
        player.side_losses = (player.side_losses + 1) * (player.last_cards <= 13)


class _Dealing:
    def __init__(self, round: Round, seated: dict[int, Player], shoe: list[Card], view: View):
        self.round, self.seated, self.shoe, self.view = round, seated, shoe, view
        self.random, self.game, self.hole = view.random, game_for(round.rules), FACE_DOWN
        self.seeing = {seat for seat, p in seated.items() if self.random.random() < p.sees}
        self.steps: list[Step] = []

    def played(self, slips: bool) -> Round:
        slip = self.random.choice(("mistap", "forgotten stand", "mispay")) if slips else None
        slip_at = self.random.choice(list(self.seated))
        while not self.round.is_over:
            felt = self.round.felt
            steps = self._next()
            is_here = felt.stage is Stage.DECISION and felt.hands[felt.turn].seat == slip_at
            if is_here and (wrong := self._mistake(slip, steps[0])):
                steps, slip = [*wrong, *steps], None
            for step in steps:
                self._enter(step)
        for seat, net in self.round.nets().items():
            bet = self.round.felt.hands_of(seat)[0].wagers[0].bet
            if net < 0 and self.random.random() < self.seated[seat].favoured:
                self._enter(
                    self.random.choice([Ruling("mispay", seat, 0), Ruling("void-seat", seat)])
                )
            elif (slip, seat) == ("mispay", slip_at):
                self._enter(Ruling("mispay", seat, net + self.random.choice((-bet, bet, bet))))
        return self.round

    def _enter(self, step: Step) -> None:
        self.steps.append(step)
        self.round = corrections.after(self.round, step).round

    def _mistake(self, slip: str | None, meant: Step) -> list[Step]:
        """A card that goes to the hand in turn by mistake, and its undoing."""
        is_due = slip == "mistap" or (slip == "forgotten stand" and meant == Action("stand"))
        card = self.random.choice(self.shoe) if slip == "mistap" else self.shoe[-1]
        return [card, Correction("undo")] if is_due and not self.round.objection(card) else []

    def _next(self) -> list[Step]:
        felt = self.round.felt
        if self.round.wants_hole_card:
            self.hole = self.shoe.pop()
            return [FACE_DOWN]
        match felt.stage:
            case Stage.INSURANCE:
                offers = [each for each in choices.offered(felt) if each.name == "insure"]
                return [*filter(self._insures, offers), Action("close-insurance")]
            case Stage.PEEK if not is_blackjack(felt.dealer[0], self.hole):
                return [Action("no-blackjack")]
            case Stage.PEEK | Stage.REVEAL:
                return [self.hole]
            case Stage.DECISION:
                seat = felt.hands[felt.turn].seat
                player, hole = self.seated[seat], self._seen_by(seat)
                action = habits.decision(player, felt, self.game, self.random, hole)
                return [self.shoe.pop() if action == "hit" else Action(action)]
        return [self.shoe.pop()]

    def _insures(self, offer: Action) -> bool:
        seat = offer.seat or 0
        return habits.insures(self.seated[seat], self.view, self._seen_by(seat))

    def _seen_by(self, seat: int) -> Card | None:
        return self.hole if seat in self.seeing else None


def honest_floor(seed: object, tables: int = 10) -> list[PlantedTable]:
    """Three or four players at each table, of whom the first is always there."""
    random, floor = Random(f"floor {seed}"), []
    for number in range(1, tables + 1):
        players = [
            Player(
                f"P{number}{seat}",
                random.choice((5, 10, 25)),
                random.choice(list(habits.HONEST)[: None if seat else -1]),
                random.choice(habits.PLAYING),
                random.choice(["never"] * 4 + list(habits.HONEST_SIDING)),
            )
            for seat in range(random.choice((3, 4)))
        ]
        own = Random(f"table {number} of {seed}")
        floor.append(PlantedTable(f"BJ{number}", players, own, random.choice(GAMES)))
    return floor


def turn(floor: list[PlantedTable]) -> Iterator[History]:
    """One shoe at each table. The dealers move along from table to table."""
    for place, table in enumerate(floor):
        dealer = f"D{(place + table.shoes // SHOES_A_TURN) % len(floor) + 1}"
        yield from table.shoe(table.dealer or dealer)


def add_to(survey: Survey, dealt: Iterable[History]) -> None:
    for shoe in by_shoe(enumerate(dealt)):
        for examined in Examined.each(SurveyedRound.of(history, 2) for _, history in shoe):
            survey.take(examined)
