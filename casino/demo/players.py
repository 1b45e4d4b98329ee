"""A shuffled shoe and the players at it. They see what a tablet sees: the table's state."""

from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

from tables.blackjack.cards import DECK, SPELLINGS
from tables.blackjack.presets import PRESETS

State = dict[str, Any]

_STAKES = (5, 10, 10, 15, 20, 25, 25, 50, 100)


class Call(NamedTuple):
    route: str
    body: dict[str, Any]


class Players:
    def __init__(self, seed: str, missing: Sequence[str] = ()) -> None:
        self._missing, self.shoes = missing, 0
        self._random = Random(seed)
        self._shoe: list[str] = []
        self._hole: str | None = None
        self._is_the_tables = False  # whether the table has counted this shoe from its start
        self._declined: set[tuple[int, str]] = set()

    def next_call(self, state: State) -> Call:
        step = state["next"]
        match step["expects"]:
            case "shoe" | "bets":
                return self._between_rounds(state)
            case "insurance":
                return self._insurance(step)
            case "peek":
                if self._hole and self._hole[0] in step["ranks"]:
                    return self._card(state)
                return Call("actions", {"action": "no-blackjack"})
            case "decision":
                return self._decision(state)
        for offer in step["offers"]:  # those behind, after a double or a split
            if self._random.random() < 0.4:
                return _taken(offer)
        return self._card(state)

    def shuffle(self, state: State) -> None:
        rules = PRESETS.get(state["rules"], {})
        deck = [str(card) for card in DECK if card.rank not in rules.get("removed_ranks", ())]
        self._shoe = deck * rules.get("decks", 6)
        for card in self._missing:
            self._shoe.remove(card)
        self.shoes += 1
        self._random.shuffle(self._shoe)
        self._is_the_tables = True

    def _between_rounds(self, state: State) -> Call:
        is_due = state["next"]["shuffle"] or state["next"]["expects"] == "shoe"
        if is_due or not (self._shoe and self._is_the_tables):
            self.shuffle(state)
            return Call("shoes", {})
        self._hole, self._declined = None, set()
        return Call("rounds", {"bets": self._bets(state)})

    def _bets(self, state: State) -> list[dict[str, Any]]:
        limits = state["limits"]
        low, high = Decimal(limits["min_bet"]), Decimal(limits["max_bet"])
        chairs = range(1, limits["seats"] + 1)
        seats = sorted(self._random.sample(chairs, self._random.choice(chairs)))
        stakes = [min(high, max(low, Decimal(self._random.choice(_STAKES)))) for _ in seats]
        bets = [{"seat": s, "amount": str(a)} for s, a in zip(seats, stakes, strict=True)]
        others = [
            {"seat": seat, "spot": other["spot"], "amount": str(max(5, Decimal(other["min_bet"])))}
            for seat in seats
            for other in state["other_spots"]
            if self._random.random() < 0.3
        ]
        return bets + others

    def _card(self, state: State) -> Call:
        step = state["next"]
        if step["face_down"]:
            self._hole = self._draw(state)
            return Call("cards", {"card": "??"})
        if step["seat"] is None and self._hole and "??" in state["round"]["dealer"]["cards"][1:]:
            return Call("cards", {"card": self._hole})
        return Call("cards", {"card": self._draw(state)})

    def _draw(self, state: State) -> str:
        # Only in a round that someone else began is the shoe empty, or the next card unfit.
        while not self._shoe or self._shoe[-1][0] not in state["next"]["ranks"]:
            self.shuffle(state)
            self._is_the_tables = False
        return self._shoe.pop()

    def _insurance(self, step: State) -> Call:
        for offer in reversed(step["offers"]):
            if (offer["seat"], offer["spot"]) not in self._declined:
                self._declined.add((offer["seat"], offer["spot"]))
                if self._random.random() < 0.4:
                    return _taken(offer)
        return Call("actions", {"action": "close-insurance"})

    def _decision(self, state: State) -> Call:
        step, round = state["next"], state["round"]
        seat = next(seat for seat in round["seats"] if seat["seat"] == step["seat"])
        hand = seat["hands"][step["hand"] - 1]
        weak_dealer = 2 <= SPELLINGS[round["dealer"]["cards"][0].lower()].points <= 6
        total = hand["total"]
        wishes = {
            "split": hand["cards"][0][0] in ("A8" if not weak_dealer else "A236789"),
            "surrender": total == 16 and not hand["soft"] and not weak_dealer,
            "double": total in (10, 11) or (total == 9 and weak_dealer),
            "hit": total < (18 if hand["soft"] else 12 if weak_dealer else 17),
        }
        liked = (action for action, wished in wishes.items() if wished)
        action = next(each for each in (*liked, "stand", "hit") if each in step["actions"])
        return self._card(state) if action == "hit" else Call("actions", {"action": action})


def _taken(offer: State) -> Call:
    return Call("actions", {name: offer[name] for name in ("action", "seat", "spot")})
