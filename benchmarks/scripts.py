"""Real rounds, worked out ahead so that the load generator takes little from the server."""

from collections.abc import Iterator
from random import Random

from casino.demo.players import Call
from tables.blackjack.cards import DECK, Card
from tables.blackjack.entries import Action, Entry
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet

SEATS = range(1, 6)
BET = 25


def calls(rules: Rules, seed: str, seats: range = SEATS) -> Iterator[Call]:
    """Yield rounds from shuffled shoes, without end."""
    random = Random(seed)
    while True:
        cards = list(DECK) * rules.decks
        random.shuffle(cards)
        yield Call("shoes", {})
        while len(cards) > 13 * rules.decks:
            yield Call("rounds", {"bets": [{"seat": s, "amount": str(BET)} for s in seats]})
            round = Round.begin(rules, [Bet(seat, BET * 100) for seat in seats])
            while not round.is_over:
                entry = _choose(round, cards, random)
                round.play(entry)
                yield _call(entry)


def _choose(round: Round, cards: list[Card], random: Random) -> Entry:
    step = next_of(round)
    if step.expects == "insurance":
        return random.choice([step.actions[0], step.actions[-1]])
    if step.expects == "decision":
        total = round.felt.hands[round.felt.turn].total
        wishes = {"split": total in (12, 16), "double": total in (10, 11)}
        wishes["stand"] = total >= 15 or not step.ranks
        for name, wished in wishes.items():
            if wished and Action(name) in step.actions:
                return Action(name)
    return cards.pop()


def _call(entry: Entry) -> Call:
    if isinstance(entry, Card):
        return Call("cards", {"card": str(entry)})
    return Call("actions", {"action": entry.name} | ({"seat": entry.seat} if entry.seat else {}))
