"""What really happens at a simulated table: rounds played straight through the engine.

No correction, reader or tablet has a part in them, so they are what the record is held to.
"""

from typing import NamedTuple

from tables.blackjack.cards import FACE_DOWN, RANKS, count, is_blackjack, parse_card
from tables.blackjack.choices import offered
from tables.blackjack.entries import Action
from tables.blackjack.felt import TURNING, Stage
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.round import UP, Round
from tables.blackjack.rules import SEATS
from tables.blackjack.spots import Bet
from tests.tables.blackjack.games import CARDS

# Where a move is made. These sort in the order of play, and a hand is its seat and its number.
DEAL, INSURANCE, PEEK, DEALER = (0, 0), (0, 1), (0, 2), (SEATS + 1, 0)
_PLACES = {Stage.DEAL: DEAL, Stage.INSURANCE: INSURANCE, Stage.PEEK: PEEK}


class Move(NamedTuple):
    word: str  # as a hand history has it
    place: tuple[int, int]
    drawn: str | None  # the card that left the shoe, even if it went face down
    on_hard_17: bool  # a decision or a hit, on that total or more
    before: Round

    @property
    def is_face_up(self):
        return len(self.word) <= 2 and not self.before.wants_hole_card


class TrueRound:
    def __init__(self, random, rules, stakes, *, suits=False, face_down=True):
        """With `face_down`, nobody knows the hole card until the dealer looks at it."""
        self.bets, self.moves = stakes, []
        self.round = Round.begin(rules, [Bet(seat, 100 * each) for seat, each in stakes.items()])
        cards = [card for card in CARDS if card.rank in rules.ranks]
        self._cards = cards if suits else [card._replace(suit="") for card in cards]
        self._hole = random.choice(self._cards)
        while not self.round.is_over:
            self._play(self._next_entry(random, face_down))
        self.words = [move.word for move in self.moves]

    def _next_entry(self, random, face_down):
        felt, hole = self.round.felt, self._hole
        if self.round.wants_hole_card:
            return FACE_DOWN if face_down else hole
        if self.round.deal[:1] == (UP,) and random.random() < 0.2:
            return random.choice([card for card in self._cards if card.rank == "A"])
        if felt.stage is Stage.PEEK and not is_blackjack(felt.dealer[0], hole):
            return Action("no-blackjack")
        if felt.stage in TURNING:
            return hole
        if felt.stage is Stage.INSURANCE:
            return random.choice(offered(felt))
        if felt.stage is Stage.DECISION:
            is_low, choices = felt.hands[felt.turn].total < 17, offered(felt)
            odds = {"split": 30, "stand": 3 if is_low else 20, "hit": 8 if is_low else 2}
            [choice] = random.choices(choices, [odds.get(each.name, 1) for each in choices])
            if choice.name != "hit":  # which is just the card
                return choice
        ranks = _making_21(self.round) if random.random() < 0.25 else ""
        return random.choice([card for card in self._cards if card.rank in ranks] or self._cards)

    def _play(self, entry):
        before, felt = self.round.copy(), self.round.felt
        hand, place = felt.hands[felt.turn], _PLACES.get(felt.stage, DEALER)
        if felt.stage in (Stage.DECISION, Stage.DRAW):
            place = hand.seat, felt.hand_number(felt.turn)
        is_drawn = not isinstance(entry, Action) and felt.stage not in TURNING
        drawn = str(self._hole if entry is FACE_DOWN else entry) if is_drawn else None
        on_hard_17 = felt.stage is Stage.DECISION and hand.total >= 17 and not hand.soft
        self.moves.append(Move(format_step(entry, 2), place, drawn, on_hard_17, before))
        self.round.play(entry)

    def check(self, recorded):
        """Hold a round, as the API gives it, to this one."""
        assert words_of(recorded) == self.words
        nets = {seat: format_amount(net, 2) for seat, net in self.round.nets().items()}
        assert {seat["seat"]: seat["net"] for seat in recorded["seats"]} == nets, self.words


def random_stakes(random, most=7):
    seats = sorted(random.sample(range(1, most + 1), random.randint(2, 4)))
    return {seat: random.choice([10, 25, 100]) for seat in seats}


def wrong_rank(random, move):
    """Often one that changes what the screen asks next: an ace up, or a hand of 21."""
    telling = "AT" if move.before.deal[:1] == (UP,) else _making_21(move.before)
    ranks = [rank for rank in move.before.rules.ranks if rank != move.word[0]]
    return random.choices(ranks, [10 if rank in telling else 1 for rank in ranks])[0]


def _making_21(round):
    felt = round.felt
    if felt.stage not in (Stage.DECISION, Stage.DRAW):
        return ""
    cards = felt.hands[felt.turn].cards
    return "".join(rank for rank in RANKS if count((*cards, parse_card(rank)))[0] == 21)


def words_of(recorded):
    """A recorded round's entries. A tap on Hit adds nothing to the card that follows it."""
    return [line["play"] for line in recorded["entries"] if line["play"] != "hit"]


def last_rounds(table):
    return table.get(f"tables/{table.code}/rounds/").json()["rounds"]
