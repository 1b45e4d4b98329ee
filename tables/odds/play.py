"""Best play of every hand, against what the dealer shows."""

import numpy as np

from tables.blackjack.rules import Rules
from tables.odds import legal
from tables.odds.hands import COUNTS, LIVE, SIZE, Flags, Ints, Reals, row_of
from tables.odds.holdings import Holdings
from tables.odds.legal import ACTIONS, DOUBLES, HIT, STAND
from tables.odds.shares import Shares
from tables.odds.stakes import RIDING, SETTLED, SINGLE, TOTALS, Showdown

_EQUAL = 1e-12  # values this close differ only by rounding


def best_of(values: dict[str, float]) -> str:
    """Return the action of the highest value: the first of equals, or stand if there is none."""
    least = max(values.values(), default=0) - _EQUAL
    for name, value in values.items():
        if value > least:
            return name
    return "stand"


class Outlook:
    """What each row of hands can expect of the shoe and of the dealer."""

    def __init__(self, rules: Rules, shoe: Ints, showing: tuple[int, ...]) -> None:
        """Work it out from a shoe that lacks the dealer's cards but has the player's."""
        self.rules, self.shoe, self.up = rules, shoe, showing[0]
        self.showdown = Showdown(rules, showing)
        self.blackjack = self.showdown.dealer.blackjack(shoe, COUNTS)
        self.goes_on: Reals = 1 - self.blackjack * self.showdown.has_peeked  # after any peek
        possible = np.flatnonzero((COUNTS[:LIVE] <= shoe).all(axis=1))
        self._ends = np.zeros((LIVE + 1, 6))  # the last is for all that are bust
        self._ends[possible] = self.showdown.dealer.ends(shoe - COUNTS[possible])

    def outcomes(self, rows: Ints) -> Reals:
        return self.showdown.outcomes(self._ends.take(rows, 0, mode="clip"), self.blackjack[rows])

    def draws(self) -> Reals:
        """Return the chance of each card's points, for each live row."""
        left = np.maximum(self.shoe - COUNTS[:LIVE], 0)
        chances: Reals = left / np.maximum(self.shoe.sum() - SIZE[:LIVE, None], 1)
        return chances


class Play:
    """The value of each action for every holding, worked back from 21.

    A value leaves out the bonuses that the hand has earned already. A `split` hand has a split
    hand's options and bonuses, but is otherwise valued as if it were alone on its seat.
    """

    def __init__(self, outlook: Outlook, shares: Shares, split: bool, free: bool) -> None:
        self.outlook, self.shares, self.holdings = outlook, shares, shares.holdings
        self.split, self.free = split, free
        self.options, self._nets = (
            legal.table(outlook.rules, split),
            outlook.showdown.nets(free=free),
        )
        holdings, every, draws = self.holdings, np.arange(len(self.holdings.rows)), self.draws()
        live, rows = slice(holdings.live), holdings.rows[: holdings.live]
        stood, self.earned = self._stood(SINGLE, every), self._earned(SINGLE, every)
        allowed = allowed_of(holdings, self.options).T

        self._values = values = np.zeros((len(ACTIONS), holdings.live))
        values[STAND] = stood[live]
        doubling = np.flatnonzero(allowed[DOUBLES] | (SIZE[rows] == 2))
        doubled = self.options.doubles[rows[doubling]][:, holdings.values], holdings.after[doubling]
        finished = self._stood(*doubled)
        if outlook.rules.rescue:
            finished = np.maximum(finished, self._rescued(*doubled))
        values[DOUBLES, doubling] = (draws[doubling] * (finished + self._earned(*doubled))).sum(1)

        best, barred = stood + self.earned, np.where(allowed, 0, -np.inf)
        for level in reversed(holdings.by_hard_total):
            values[HIT, level] = np.einsum("hc,hc->h", draws[level], best[holdings.after[level]])
            best[level] = (values[:, level] + barred[:, level]).max(axis=0) + self.earned[level]
        is_best = values + barred > (best - self.earned)[live] - _EQUAL
        # For each live holding, a flag on the one of ACTIONS that it takes.
        self.taken: Flags = is_best.argmax(axis=0)[:, None] == np.arange(len(ACTIONS))

    def draws(self) -> Reals:
        """Return the chance of each kind of card, for each live holding."""
        rows, values = self.holdings.rows[: self.holdings.live], self.holdings.values
        chances: Reals = self.outlook.draws()[rows].take(values, 1) * self.shares.table
        return chances

    def values(
        self, holding: int, points: tuple[int, ...], doubled: bool = False
    ) -> dict[str, float]:
        """Return the value of each legal action but splitting. A hand that is over has none.

        The cards' `points` are in the order in which they came.
        """
        outlook, rules = self.outlook, self.outlook.rules
        actions = legal.options(rules, points, self.split, outlook.up, doubled).actions
        staking = self.options.doubles[row_of(*points[:-1]), points[-1] - 1] if doubled else SINGLE
        if self.holdings.ending.item(staking, holding):
            return {}
        if doubled:
            hand = staking, np.array([holding])
            values = {"stand": self._stood(*hand).item(), "surrender": self._rescued(*hand).item()}
        else:
            values = dict(zip(ACTIONS, self._values[:, holding].tolist(), strict=True))
            blackjack = outlook.blackjack.item(self.holdings.rows[holding])
            taken = 0 if outlook.showdown.has_peeked else 1 if rules.surrender == "late" else 0.5
            values["surrender"] = -0.5 * (1 - blackjack) - taken * blackjack
        return {name: value for name, value in values.items() if name in actions}

    def totals(self, stakings: Ints | int, holdings: Ints) -> Ints:
        """Return the totals of these hands, or SETTLED for one that a bonus has ended."""
        totals = TOTALS[stakings, self.holdings.rows[holdings]]
        return np.where(self.holdings.ending[stakings, holdings], SETTLED, totals)

    def bonuses(self, stakings: Ints | int, holdings: Ints) -> Reals:
        """Return what the bonuses pay these hands, in first bets."""
        ending, lasting, pays = self.holdings.ending, self.holdings.lasting, self.holdings.pays
        paid: Reals = pays[ending[stakings, holdings]] * RIDING[stakings]
        paid += pays[lasting[stakings, holdings]]
        return paid

    def rescues(self, stakings: Ints, holdings: Ints) -> Flags:
        """Return which of these hands are best rescued."""
        if not self.outlook.rules.rescue:
            return np.zeros(len(holdings), bool)
        gain = self._rescued(stakings, holdings) - self._stood(stakings, holdings)
        is_better: Flags = (gain > _EQUAL) & (stakings != SINGLE)
        return is_better

    def _stood(self, stakings: Ints | int, holdings: Ints) -> Reals:
        nets = self._nets[stakings, self.totals(stakings, holdings)]
        outcomes = self.outlook.outcomes(self.holdings.rows[holdings])
        values: Reals = np.einsum("...o,...o", nets, outcomes)
        return values

    def _rescued(self, stakings: Ints | int, holdings: Ints) -> Reals:
        totals, goes_on = self.totals(stakings, holdings), self._goes_on(holdings)
        return np.where((totals != SETTLED) & (totals < 21), -goes_on, -np.inf)

    def _earned(self, stakings: Ints | int, holdings: Ints) -> Reals:
        if len(self.holdings.lines) == 1:
            return np.zeros(holdings.shape)
        return self.bonuses(stakings, holdings) * self._goes_on(holdings)

    def _goes_on(self, holdings: Ints) -> Reals:
        return self.outlook.goes_on[self.holdings.rows[holdings]]


def allowed_of(holdings: Holdings, options: legal.Table) -> Flags:
    """Return which of ACTIONS each live holding may take. One that a bonus has ended stands."""
    allowed: Flags = options.allowed[holdings.rows[: holdings.live]]
    allowed[holdings.ending[SINGLE, : holdings.live] > 0] = np.arange(len(ACTIONS)) == STAND
    return allowed
