"""Surveying files of hand histories on every core, which take whole shoes in turn."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from more_itertools import chunked, spy

from audit.protection.survey.floor import Examined, Survey, by_shoe
from audit.protection.survey.game import game_for
from audit.protection.survey.rounds import History, SurveyedRound, table_and_shoe
from casino.commands.history_files import TOO_LONG, Unreadable, histories
from tables import cores
from tables.blackjack.histories import Unplayable, parsed, rules_of
from tables.errors import Malformed, Refusal

_BATCH = 20  # shoes that one core takes at a time

Place = tuple[str, int]  # a file, and a line in it
Shoe = list[tuple[Place, History]]


class Fault(NamedTuple):
    file: str
    line: int | None  # None if the file cannot be read
    cause: str

    def __str__(self) -> str:
        if self.line is None:
            return f"Cannot read {self.file}: {self.cause}."
        return f"{self.file}, line {self.line}: {self.cause}"


def add_to(
    survey: Survey, files: Iterable[str], decimals: int, report: Callable[[Fault], None]
) -> None:
    """Add the files' rounds to a survey, and report each that is left out."""
    first, batches = spy(chunked(by_shoe(_read(files, report)), _BATCH), 2)
    if len(first) > 1:
        _work_out_odds(chain(*first), decimals)
    for examined, faults in cores.each(partial(_examine, decimals), batches):
        for shoe in examined:
            survey.take(shoe)
        for fault in sorted(faults):
            report(fault)


def _read(files: Iterable[str], report: Callable[[Fault], None]) -> Iterator[tuple[Place, History]]:
    for name in files:
        try:
            for number, line in histories(name, silent=not sys.stderr.isatty()):
                try:
                    if line is None:
                        raise Malformed(TOO_LONG)
                    table_and_shoe(history := parsed(line))
                except Malformed as error:
                    report(Fault(name, number, str(error)))
                else:
                    yield (name, number), history
        except Unreadable as error:
            report(Fault(name, None, str(error)))


def _work_out_odds(shoes: Iterable[Shoe], decimals: int) -> None:
    """Share out the slowest of these shoes' odds, which each core would else work out again."""
    for (_, history), *_ in shoes:
        with suppress(Malformed):  # it is reported when the round is played
            game_for(rules_of(history.get("rules"), decimals)).effects(cores.each)


def _examine(decimals: int, shoes: list[Shoe]) -> tuple[list[Examined], list[Fault]]:
    examined, faults = list[Examined](), []
    for shoe in shoes:
        rounds = []
        for place, history in shoe:
            try:
                rounds.append(SurveyedRound.of(history, decimals))
            except (Malformed, Refusal, Unplayable) as error:
                faults.append(Fault(*place, str(error)))
        examined += Examined.each(rounds)
    return examined, faults
