"""How simulated people bet and play: honest ones of many habits, and those with an edge."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from audit.protection.survey.game import Game
from tables.blackjack import choices
from tables.blackjack.cards import Card, count
from tables.blackjack.felt import Felt
from tables.odds import decisions


@dataclass
class View:
    """What anyone at the table can tell before a round."""

    random: Random
    true_count: float
    aces_and_fives: float  # the fives that have gone, less the aces
    over_under: float  # the true count of aces to fours, less tens
    favoured: Callable[[str], bool]  # whether the cards that are unseen favour a side bet
    depth: float  # the share of the shoe that has gone
    dealer_busted: bool


@dataclass
class Player:
    name: str
    unit: int
    betting: str = "flat"
    playing: str = "book"
    siding: str = "never"
    sees: float = 0  # the share of rounds in which they see the hole card
    favoured: float = 0  # the share of their losses that the dealer corrects away
    nets: list[int] = field(default_factory=list)  # the last few, the newest last
    is_away: bool = False
    units: int = 1  # of the last bet
    side_losses: int = 0  # in a row
    last_cards: int = 13  # the points of their last first two cards

    def run(self, sign: int) -> int:
        """How many rounds in a row they have just won, or lost."""
        signs = [net * sign > 0 for net in reversed(self.nets) if net]
        return (*signs, False).index(False)


def _counter(player: Player, view: View) -> int:
    if view.random.random() < 0.15:  # a cover bet
        return view.random.choice((1, 1, 2, 3, 4))
    return max(1, min(8, 2 * (int(view.true_count) - 1)))


def _follows_fives(player: Player, view: View) -> int:
    """Doubles the last bet, up to 8, while two more fives than aces have gone."""
    if view.random.random() < 0.15:  # a cover bet
        return view.random.choice((1, 1, 2, 3, 4))
    return min(8, 2 * player.units) if view.aces_and_fives > 1.5 else 1


def _comes_and_goes(player: Player, view: View) -> int:
    """More ready to leave after a win, and to join when the dealer has just bust."""
    chance = 0.1 + 0.3 * view.dealer_busted if player.is_away else 0.03 + 0.1 * player.run(1)
    player.is_away ^= view.random.random() < chance
    return int(not player.is_away)


# Each gives a bet in units, or 0 to sit the round out.
HONEST: dict[str, Callable[[Player, View], int]] = {
    "flat": lambda player, view: 1,
    "doubles after a loss": lambda player, view: 2 ** min(player.run(-1), 6),
    "doubles after a win": lambda player, view: 2 ** min(player.run(1), 3),
    "one more for each loss": lambda player, view: 1 + sum(net < 0 for net in player.nets),
    "hunches": lambda player, view: view.random.choice((1, 1, 1, 2, 2, 3, 5, 10, 100)),
    "more late in the shoe": lambda player, view: 1 + int(14 * view.depth**2),
    "follows the dealer's luck": lambda player, view: 4 if view.dealer_busted else 1,
    "comes and goes": _comes_and_goes,
}
BETTING = HONEST | {
    "counts": _counter,
    "joins good shoes": lambda player, view: 4 * (view.true_count >= 2),
    "counts aces and fives": _follows_fives,
}
OVER, UNDER = "over-13", "under-13"
# Each gives the side bets in units.
HONEST_SIDING: dict[str, Callable[[Player, View], dict[str, int]]] = {
    "never": lambda player, view: {},
    "always": lambda player, view: {OVER: 1},
    "on a whim": lambda player, view: view.random.choice(({}, {}, {}, {OVER: 1}, {UNDER: 2})),
    "doubles after a loss": lambda player, view: {OVER: 2 ** min(player.side_losses, 4)},
    "when it is due": lambda player, view: {OVER: 1} if player.last_cards < 11 else {},
    "late in the shoe": lambda player, view: {OVER: 1} if view.depth > 0.55 else {},
}
SIDING = HONEST_SIDING | {
    "knows the odds": lambda player, view: {s: 2 * view.favoured(s) for s in (OVER, UNDER)},
    "keeps a simple count": lambda player, view: {
        OVER: 2 * (view.over_under >= 3),
        UNDER: 2 * (view.over_under <= -4),
    },
}
PLAYING = ("book", "book", "sloppy", "never busts", "as the dealer")


def insures(player: Player, view: View, hole: Card | None) -> bool:
    if hole:
        return hole.points == 10
    if player.betting in HONEST:
        return player.playing == "never busts" or (
            player.playing == "sloppy" and view.random.random() < 0.4
        )
    return view.true_count >= 3


def decision(player: Player, felt: Felt, game: Game, random: Random, hole: Card | None) -> str:
    hand, book = felt.hands[felt.turn], decisions.best(felt, game)
    legal = [action.name for action in choices.offered(felt)]
    wish = book
    if hole and book != "split":
        wish = _knowing(felt, hole, book)
    elif player.playing == "sloppy" and random.random() < 0.2 and hand.total < 18:
        wish = random.choice(legal)
    elif player.playing in ("never busts", "as the dealer"):
        wish = "hit" if hand.total < (12 if player.playing == "never busts" else 17) else "stand"
    return wish if wish in legal else book


def _knowing(felt: Felt, hole: Card, book: str) -> str:
    """Rules of thumb, and never anything so glaring as a hit on a hard 18."""
    hand, (dealer, is_soft) = felt.hands[felt.turn], count((felt.dealer[0], hole))
    if 12 <= dealer <= 16 and not is_soft:
        return (
            "double"
            if 9 <= hand.total <= 11
            else "stand"
            if hand.total > 11 and not hand.soft
            else book
        )
    if dealer >= 17 and hand.total < dealer and (hand.soft or hand.total < 18):
        return "hit"
    return "hit" if 7 <= dealer <= 11 and 12 <= hand.total <= 16 else book
