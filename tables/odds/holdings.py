"""Every hand that a game's bonuses can tell apart, and the lines that each one makes.

A holding is a row of `hands`, with whatever else a line may ask: which suits its cards are within,
the ranks of its tens, and whether it has had a bonus that plays on. With no bonuses, the holdings
are just the rows.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations_with_replacement, pairwise

import numpy as np

from tables.blackjack.cards import RANKS, SUITS, Card, parse_card
from tables.blackjack.pay_tables import NO_LINE, SUITINGS, Line, PayTable, Shown, by_suiting
from tables.blackjack.rules import Rules
from tables.odds.hands import (
    AFTER,
    COUNTS,
    FIRST_ROWS,
    LIVE,
    SIZE,
    Flags,
    Ints,
    Reals,
    ascending,
    points_in,
)
from tables.odds.shoes import RANK_CARDS
from tables.odds.stakes import SINGLE, TOTALS

# The suits that a hand's cards may be within, and which of the engine's SUITINGS that is.
WITHIN = {"": "mixed", **{s: s for s in SUITS}, "sc": "colour", "hd": "colour", SUITS: "mixed"}
TENS = ["".join(each) for n in range(3) for each in combinations_with_replacement("JKQT", n)]
_SUITINGS = np.array([SUITINGS.index(suiting) for suiting in WITHIN.values()])
_SHAPE = len(COUNTS), len(WITHIN), len(TENS)


class Holdings:
    """They are numbered in the order of their rows, so those that are bust come last."""

    def __init__(self, ending: PayTable, lasting: PayTable, split: bool) -> None:
        self.lines = NO_LINE, *ending, *lasting
        self.pays: Reals = np.array([0, *(ln.pays[0] / ln.pays[1] for ln in self.lines[1:])])
        self.tells_tens = any(map(_asks_of_tens, self.lines))
        self.tells_suits = any(line.suits for line in self.lines)
        ranks, suits = RANK_CARDS[: 13 if self.tells_tens else 10], SUITS * self.tells_suits
        # The cards that are told apart. Unless the tens are, T stands for all four.
        self.kinds = [card._replace(suit=suit) for card in ranks for suit in suits or [""]]
        self.values: Ints = np.array([card.points - 1 for card in self.kinds])
        self.twins = 1 + bool(lasting)  # a holding's twin, the next one, has had such a bonus

        codes, after = self._all()
        self.rows, self.within, self.tens = np.unravel_index(codes.repeat(self.twins), _SHAPE)
        firsts = np.searchsorted(self.rows, FIRST_ROWS).tolist()
        self.by_hard_total, self.live = [slice(*ends) for ends in pairwise(firsts)], firsts[-1]
        # By staking and holding, the place in `lines` of the one that is paid.
        self.ending, self.lasting = self._read(ending, split), self._read(lasting, split)
        has_had = np.arange(len(self.rows)) % self.twins
        self.lasting *= 1 - has_had
        has_had |= self.lasting[SINGLE] > 0
        # For each live holding and each kind of card, the holding that it leads to.
        self.after: Ints = after.repeat(self.twins, 0) * self.twins + has_had[: self.live, None]

    def made(self, stakings: Ints | int, holdings: Ints) -> Reals:
        """Return a row for each of these hands, with a 1 for each of `lines` that pays it."""
        each = np.eye(len(self.lines))
        made: Reals = each[self.ending[stakings, holdings]] + each[self.lasting[stakings, holdings]]
        return made

    def _all(self) -> tuple[Ints, Ints]:
        """Return the codes of all that can be held, and where each live one leads."""
        suits = np.array([[_within(own + card.suit) for card in self.kinds] for own in WITHIN])
        tens = np.array([[_tens(own, card) for card in self.kinds] for own in TENS])
        minds_suits = _leading_to(line for line in self.lines if line.suits)

        def following(codes: Ints) -> Ints:
            row, within, held = np.unravel_index(codes[codes < LIVE * np.prod(_SHAPE[1:])], _SHAPE)
            rows = AFTER[row][:, self.values]
            new_suits = np.where(minds_suits[rows], suits[within], len(WITHIN) - 1)
            after: Ints = (rows * len(WITHIN) + new_suits) * len(TENS) + tens[held] * (rows < LIVE)
            return after

        by_size = [np.zeros(1, np.int64)]
        while len(by_size[-1]):
            by_size.append(ascending(following(by_size[-1])))
        codes = np.sort(np.concatenate(by_size))
        return codes, np.searchsorted(codes, following(codes))

    def _read(self, table: PayTable, split: bool) -> Ints:
        """Ask the pay table about every hand that may make one of its lines."""

        @cache
        def lines(row: int, tens: int, total: int, doubled: bool) -> list[int]:
            small = [RANK_CARDS[points - 1] for points in points_in(row) if points < 10]
            shown = Shown((*small, *map(parse_card, TENS[tens])), total, doubled, split)
            return [self.lines.index(line) for line in by_suiting(table, shown)]

        found = np.zeros((len(TOTALS), len(self.rows)), np.int64)
        asked = np.flatnonzero((_leading_to(table) & (SIZE > 1))[self.rows])
        rows, tens, suitings = self.rows[asked], self.tens[asked], _SUITINGS[self.within[asked]]
        for staking, totals in enumerate(TOTALS[:, rows].tolist()):
            each = zip(rows.tolist(), tens.tolist(), totals, suitings.tolist(), strict=True)
            found[staking, asked] = [lines(*hand, staking != SINGLE)[at] for *hand, at in each]
        return found


def of(rules: Rules, split: bool) -> Holdings:
    """Return the holdings of a split hand or an unsplit one. Both are numbered alike."""
    tables = rules.ending_bonuses, rules.lasting_bonuses
    return _kept(*tables, split and any(ln.split is not None for each in tables for ln in each))


_kept = lru_cache(maxsize=8)(Holdings)


def _asks_of_tens(line: Line) -> bool:
    names_one = not set(line.ranks).isdisjoint(RANKS[9:])
    return names_one or bool(line.of_a_kind) or line.straight is not None


def _leading_to(lines: Iterable[Line]) -> Flags:
    """Return the rows that may make one of these lines, now or with more cards."""
    rows = np.zeros(len(COUNTS), bool)
    for ranks in {line.ranks for line in lines}:
        most = np.bincount([parse_card(rank).points - 1 for rank in ranks.split()], minlength=10)
        rows[:LIVE] |= (most >= COUNTS[:LIVE]).all(axis=1) if ranks else True
    return rows


def _within(suits: str) -> int:
    return next(place for place, each in enumerate(WITHIN) if set(suits) <= set(each))


def _tens(held: str, card: Card) -> int:
    return TENS.index("".join(sorted(held + card.rank * (card.points == 10)))[:2])
