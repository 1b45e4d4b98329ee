"""What one hand of a split wins, from its second card on."""

import numpy as np

from tables.odds.drawing import Draws, with_size
from tables.odds.hands import BUST, COUNTS, LIVE, SIZE, Flags, Ints, Reals, row_of
from tables.odds.legal import ACTIONS, STAND
from tables.odds.play import Play, best_of
from tables.odds.reachable import follow
from tables.odds.shares import any_of
from tables.odds.stakes import SETTLED, SINGLE


class SplitHand:
    """Its figures have a row for each of some shoes, and a column for each way to start.

    It starts with any second card, or with one on which it would split again. Where a bonus plays
    on, two more columns have the same for a hand that has had it.
    """

    values: Reals
    lines: Reals  # how often each of the holdings' lines pays it, on a third axis
    busts: tuple[Ints, Reals]  # the cards on which it busts, and their orders, if those count

    def __init__(self, play: Play, points: int, shoes: Ints) -> None:
        self._play, self._shoes, holdings = play, shoes, play.holdings
        taken, starts = _opening(play, points)
        self._reached = follow(holdings, play.options, taken, play.shares.table, starts)
        stakings, held, _ = self._reached
        goes_on = (stakings == SINGLE) & (held < holdings.live)
        goes_on[goes_on] = ~taken[held[goes_on], STAND]
        self._is_rescued = play.rescues(stakings, held)
        self._totals = np.where(goes_on | self._is_rescued, SETTLED, play.totals(stakings, held))
        rows, self._which = np.unique(holdings.rows[held], return_inverse=True)
        self._drawn: Ints = COUNTS[rows] - COUNTS[row_of(points)]
        self._stands = np.zeros(len(rows), bool)
        self._stands[self._which[self._totals != SETTLED]] = True
        self._stands &= rows < LIVE

    def left_standing(self) -> Ints:
        left: Ints = np.maximum(self._shoes[:, None] - self._drawn[self._stands], 0)
        return left.reshape(-1, 10)

    def settle(self, ends: Reals) -> None:
        """Work out the figures, given how the dealer ends from each of `left_standing`."""
        play, shoes, which, totals = self._play, self._shoes, self._which, self._totals
        showdown, (stakings, held, orders) = play.outlook.showdown, self._reached
        blackjack = showdown.dealer.blackjack(shoes[:, None], self._drawn)
        by_row = np.zeros((*blackjack.shape, ends.shape[1]))
        by_row[:, self._stands] = ends.reshape(len(shoes), -1, ends.shape[1])
        nets = showdown.nets(free=play.free, split=True)[stakings, totals]
        if play.outlook.rules.split_21_pushes_blackjack:
            nets[(totals == 21) & (SIZE[play.holdings.rows[held]] == 2), -1] = 0
        played = np.einsum("seo,eo->se", showdown.outcomes(by_row, blackjack).take(which, 1), nets)
        chances = Draws(with_size(self._drawn)).products(with_size(shoes))
        past_peek = (chances * (1 - blackjack * showdown.has_peeked)).take(which, 1)
        paid = play.bonuses(stakings, held) - self._is_rescued
        self.values = (chances.take(which, 1) * played + past_peek * paid) @ orders
        if play.outlook.rules.bonuses:
            self.lines = (past_peek[:, None] * orders.T) @ play.holdings.made(stakings, held)
        if showdown.takes == "busted-plus-one":
            self.busts = self._drawn[which[totals == BUST]], orders[totals == BUST]
        del self._reached, self._drawn, self._which, self._totals  # most of its size


def _opening(play: Play, points: int) -> tuple[Flags, Reals]:
    """Return what each holding does, given that this card came first, and the ways to start."""
    holdings, taken = play.holdings, play.taken.copy()
    starts = np.zeros((2 * holdings.twins, holdings.live))
    for matched in range(holdings.twins):
        for second in range(1, 11):
            ways = play.shares.ways((any_of(points), any_of(second)), bool(matched))
            for holding, share in ways.items():
                best = best_of(play.values(holding, (points, second)))
                taken[holding] = [name == best for name in ACTIONS]
                starts[2 * matched, holding] = share
                if second == points and not holdings.ending[SINGLE, holding]:
                    # A pair keeps a bonus that plays on, so only its twin's play is forgone.
                    starts[2 * matched + 1, holding + (holdings.lasting[SINGLE, holding] > 0)] = (
                        share
                    )
    return taken, starts
