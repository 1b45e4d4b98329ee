"""What a finished round would have paid if a card, a bet or an insurance choice had differed.

Unlike a correction, this keeps every card and decision with the seat that had it: the question is
about the felt as it lay, not about a slip in the order of the record.
"""

from collections import defaultdict, deque
from typing import NamedTuple

from tables.blackjack import story
from tables.blackjack.cards import FACE_DOWN, Card, is_blackjack
from tables.blackjack.entries import DECISIONS, PROTECTIONS, Action, Entry, Ruling
from tables.blackjack.felt import Stage
from tables.blackjack.prompts import next_of
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.shoe import not_in_the_decks
from tables.blackjack.spots import Bet, parse_address


class Suppose(NamedTuple):
    cards: dict[int, Card]  # by position among the round's entries
    bets: dict[str, int]  # by address
    choices: dict[str, str | None]  # by address: insure, even-money, or None for neither


class Outcome(NamedTuple):
    round: Round
    unused: int  # cards that were dealt, and would not have been


def outcome(played: Round, suppose: Suppose) -> Outcome:
    """Play a round again with what is supposed. Raise Refusal if its cards cannot finish it."""
    if any(card.rank in played.rules.removed_ranks for card in suppose.cards.values()):
        raise not_in_the_decks()
    bets = [Bet(b.seat, suppose.bets.get(b.address, b.amount), b.spot) for b in played.bets]
    round, script = played.afresh(bets), _Script(played, suppose)
    for ruling in script.voided:
        _play(round, ruling)
    while not round.is_over:
        for entry in script.next_for(round):
            _play(round, entry)
    if script.asked and not script.offered:
        raise Refusal("no-insurance", "Insurance would not have been offered in this round.")
    left = [entry for entries in script.of_seat.values() for entry in entries]
    return Outcome(round, sum(isinstance(entry, Card) for entry in left))


def baseline(played: Round) -> dict[int, int]:
    """Return each seat's net with nothing supposed, to compare an outcome with.

    An outcome has no mispay and no ruling that closed the round, so this leaves them out too.
    """
    try:
        return outcome(played, Suppose({}, {}, {})).round.nets()
    except Refusal:  # a ruling ended it before its cards did
        due = [line for line in played.payouts() if line.kind != "mispay"]
        return {seat: sum(line.net for line in due if line.seat == seat) for seat in played.nets()}


def lost_choices(played: Round, supposed: Round, suppose: Suppose) -> list[Action]:
    """Return the insurance and even money that were taken, but not in the supposed round."""
    named = set(map(parse_address, suppose.choices))
    return [
        entry
        for entry in played.entries
        if isinstance(entry, Action) and entry.name in PROTECTIONS
        if entry not in supposed.entries and (entry.seat, entry.spot) not in named
    ]


def _play(round: Round, entry: Entry) -> None:
    if refusal := round.out_of_order(entry):
        raise refusal
    round.carry_out(entry, 0)


def with_their_suits(played: Round, lines: list[story.Line]) -> dict[int, Card]:
    """Return each card by its position, with the suit that it was given later, if any."""
    felt, cards = played.felt, {}
    final = {None: list(felt.dealer)} | {h.seat: list(felt.cards_of(h.seat)) for h in felt.hands}
    for line in lines:
        if line.is_hole and line.card:
            is_turned = line.card is not FACE_DOWN and len(felt.dealer) > 1
            cards[line.position] = final[None].pop(1) if is_turned else line.card
    return cards | {
        ln.position: final[ln.seat].pop(0) for ln in lines if ln.card and not ln.is_hole
    }


class _Script:
    """Each seat's own cards and decisions. The dealer's are under None."""

    def __init__(self, played: Round, suppose: Suppose) -> None:
        self.of_seat: dict[int | None, deque[Entry]] = defaultdict(deque)
        self.hole: Card | None = None
        self.voided: list[Entry] = []
        self.choices: list[Action] = []
        self.peeked_under: int | None = None
        self.asked, self.offered = any(suppose.choices.values()), False
        lines = list(story.lines(played))
        cards = with_their_suits(played, lines) | suppose.cards
        for line in lines:
            self._take(cards.get(line.position, line.entry), line, played)
        own = {parse_address(address): name for address, name in suppose.choices.items()}
        self.choices = [each for each in self.choices if (each.seat, each.spot) not in own]
        self.supposed = [
            Action(name, seat, spot=spot) for (seat, spot), name in own.items() if name
        ]

    def _take(self, entry: Entry, line: story.Line, played: Round) -> None:
        if isinstance(entry, Card) and line.is_hole:
            self.hole = entry
        elif isinstance(entry, Card) or entry.name in (*DECISIONS, "decline"):
            self.of_seat[line.seat].append(entry)
        elif isinstance(entry, Ruling):
            self.voided += [entry] if entry.name == "void-seat" else []
        elif entry.name in PROTECTIONS:
            self.choices.append(entry)
        elif entry.name == "no-blackjack":
            self.peeked_under = played.felt.dealer[0].points

    def next_for(self, round: Round) -> list[Entry]:
        felt, seat = round.felt, next_of(round).seat
        own = self.of_seat[seat]
        if felt.stage in (Stage.SUIT, Stage.OVER):
            raise Refusal("never-seen", "A payout would need a suit that was never recorded.")
        if round.wants_hole_card:
            return [self.hole or FACE_DOWN]
        if felt.stage is Stage.INSURANCE:
            self.offered = True
            # A choice that was really made may have become impossible; a supposed one must hold.
            legal = [choice for choice in self.choices if not round.objection(choice)]
            return [*legal, *self.supposed, Action("close-insurance")]
        if felt.stage is Stage.PEEK:
            hole = own[0] if own else None
            if isinstance(hole, Card) and is_blackjack(felt.dealer[0], hole):
                return [own.popleft()]
            if hole or self.peeked_under == felt.dealer[0].points:
                return [Action("no-blackjack")]
        if own:
            return [own.popleft()]
        if felt.stage is Stage.DECISION:
            raise Refusal(
                "never-decided",
                "Seat {seat} would have had {total} and a decision that was never made.",
                seat=seat,
                total=felt.hands[felt.turn].total,
            )
        if seat is None:
            raise Refusal(
                "never-dealt", "The dealer would need a card that was never dealt or seen."
            )
        raise Refusal(
            "never-dealt", "Seat {seat} would need a card that was never dealt.", seat=seat
        )
