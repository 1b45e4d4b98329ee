"""Surveying a floor from its rounds. It holds a shoe for each table, and the tallies."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from audit.protection.survey import counting, hole_card, mistakes, results, short_shoe
from audit.protection.survey.evidence import Clue, Finding, Tally, unexplained
from audit.protection.survey.parts import Parts, shares_of
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who

_LOOKING = (counting, hole_card, short_shoe, mistakes, results)
TESTS = {each.TEST.kind: each.TEST for each in _LOOKING}
_REMEMBERED = 20_000  # shoes, to know one that comes twice
_LONGEST_SHOE = 150  # rounds. Eight decks give a lone player about 80.


def clues_in(shoe: SurveyedShoe) -> Iterator[Clue]:
    return (clue for each in _LOOKING for clue in each.clues(shoe))


class Survey:
    def __init__(self) -> None:
        self.patrons: dict[str, Parts] = defaultdict(Parts)
        self.dealers: dict[str, Parts] = defaultdict(Parts)
        self.tables: dict[str, Parts] = defaultdict(Parts)
        self.left_out = Counter[str]()  # rounds, by the reason
        self.watched = Counter[str]()  # subjects, by the kind of test
        self._shoes: dict[str, list[SurveyedRound]] = {}
        self._tallies: dict[tuple[str, Who], Tally] = {}
        self._strongest: dict[tuple[str, Who], Finding] = {}
        self._known: dict[int, None] = {}

    def take(self, round: SurveyedRound) -> None:
        rounds = self._shoes.setdefault(round.table, [])
        is_next = bool(rounds) and _shoe_of(rounds[0]) != _shoe_of(round)
        if is_next or len(rounds) == _LONGEST_SHOE:
            self._end(round.table)
            round.uncounted = round.uncounted or (None if is_next else "overfull")
        self._shoes.setdefault(round.table, []).append(round)

    def finish(self) -> None:
        for table in list(self._shoes):
            self._end(table)

    def findings(self) -> list[Finding]:
        """Return the findings that passed at the end of any shoe so far, the costliest first."""
        passed = [each for each in self._strongest.values() if each.passes(self.watched[each.kind])]
        return sorted(unexplained(passed), key=lambda each: -abs(each.an_hour))

    def _end(self, table: str) -> None:
        shoe = SurveyedShoe(self._shoes.pop(table))
        for (patron, dealer, _), parts in shares_of(shoe).items():
            for totals, name in (
                (self.patrons, patron),
                (self.dealers, dealer),
                (self.tables, table),
            ):
                if name is not None:
                    totals[name].add(parts)
        self.left_out += shoe.left_out()
        if self._is_a_repeat(shoe):
            self.left_out["repeated"] += len(shoe.rounds)
            return
        for clue in clues_in(shoe):
            self._weigh(clue, table)

    def _is_a_repeat(self, shoe: SurveyedShoe) -> bool:
        """Return whether this shoe has been seen before, so that its evidence counts only once."""
        key = hash((shoe.table, shoe.rounds[0].shoe, shoe.dealt.tobytes()))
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


def _shoe_of(round: SurveyedRound) -> tuple[object, ...]:
    return round.shoe, round.game.rules.decks, round.game.rules.removed_ranks
