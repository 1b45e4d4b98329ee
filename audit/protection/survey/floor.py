"""Surveying a floor. Each shoe is examined by itself, and the survey adds up what they show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, Self, TypeVar

from audit.protection.survey import counting, hole_card, mistakes, results, short_shoe
from audit.protection.survey.evidence import Clue, Finding, Tally, unexplained
from audit.protection.survey.parts import Parts, Sharer, shares_of
from audit.protection.survey.rounds import History, SurveyedRound, table_and_shoe
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who

_LOOKING = (counting, hole_card, short_shoe, mistakes, results)
TESTS = {each.TEST.kind: each.TEST for each in _LOOKING}
_REMEMBERED = 20_000  # shoes, to know one that comes twice
_LONGEST_SHOE = 150  # rounds. Eight decks give a lone player about 80.

Place = TypeVar("Place")


def clues_in(shoe: SurveyedShoe) -> Iterator[Clue]:
    return (clue for each in _LOOKING for clue in each.clues(shoe))


def by_shoe(histories: Iterable[tuple[Place, History]]) -> Iterator[list[tuple[Place, History]]]:
    """Yield each shoe's histories once it has ended. Each keeps the place that it came with."""
    dealt: dict[str, tuple[str, list[tuple[Place, History]]]] = {}  # the last shoe at each table
    for place, history in histories:
        table, shoe = table_and_shoe(history)
        last, own = dealt.setdefault(table, (shoe, []))
        if last != shoe or len(own) == _LONGEST_SHOE:
            yield dealt.pop(table)[1]
            dealt[table] = shoe, (own := [])
            if last == shoe and not history.get("uncounted"):
                history = history | {"uncounted": "overfull"}
        own.append((place, history))
    yield from (own for _, own in dealt.values())


class Examined(NamedTuple):
    """All that a survey keeps of one shoe."""

    table: str
    key: int  # the same for a shoe that comes again
    rounds: int
    shares: dict[Sharer, Parts]
    left_out: Counter[str]
    clues: list[Clue]

    @classmethod
    def each(cls, rounds: Iterable[SurveyedRound]) -> Iterator[Self]:
        """Examine the rounds of one shoe. Other decks make another shoe, whatever it is called."""
        for _, own in groupby(rounds, key=lambda r: (r.game.rules.decks, r.game.rules.ranks)):
            shoe = SurveyedShoe(list(own))
            key = hash((shoe.table, shoe.rounds[0].shoe, shoe.dealt.tobytes()))
            shares, clues = shares_of(shoe), list(clues_in(shoe))
            yield cls(shoe.table, key, len(shoe.rounds), shares, shoe.left_out(), clues)


class Survey:
    def __init__(self) -> None:
        self.patrons: dict[str, Parts] = defaultdict(Parts)
        self.dealers: dict[str, Parts] = defaultdict(Parts)
        self.tables: dict[str, Parts] = defaultdict(Parts)
        self.left_out = Counter[str]()  # rounds, by the reason
        self.watched = Counter[str]()  # subjects, by the kind of test
        self._tallies: dict[tuple[str, Who], Tally] = {}
        self._strongest: dict[tuple[str, Who], Finding] = {}
        self._known: dict[int, None] = {}

    def findings(self) -> list[Finding]:
        """Return the findings that passed at the end of any shoe so far, the costliest first."""
        passed = [each for each in self._strongest.values() if each.passes(self.watched[each.kind])]
        return sorted(unexplained(passed), key=lambda each: -abs(each.an_hour))

    def take(self, shoe: Examined) -> None:
        for (patron, dealer, _), parts in shoe.shares.items():
            for totals, name in (
                (self.patrons, patron),
                (self.dealers, dealer),
                (self.tables, shoe.table),
            ):
                if name is not None:
                    totals[name].add(parts)
        self.left_out.update(shoe.left_out)
        if self._is_a_repeat(shoe.key):
            self.left_out["repeated"] += shoe.rounds
            return
        for clue in shoe.clues:
            self._weigh(clue, shoe.table)

    def _is_a_repeat(self, key: int) -> bool:
        """Return whether this shoe has been seen before, so that its evidence counts only once."""
        is_known, self._known[key] = key in self._known, None
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        return is_known

    def _weigh(self, clue: Clue, table: str) -> None:
        key = clue.test.kind, clue.who
        if key not in self._tallies:
            if clue.is_empty:
                return
            self._tallies[key] = Tally.empty(clue.test)
            self.watched[clue.test.kind] += 1
        self._tallies[key].add(clue, table, 0)
        if finding := self._tallies[key].finding(clue.test, clue.who):
            before = self._strongest.get(key, finding)
            self._strongest[key] = max(finding, before, key=lambda each: each.evidence)
