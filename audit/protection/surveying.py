"""Surveying the shoes that have ended, and keeping each subject's tally."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime

import numpy as np
from django.db import transaction
from django.db.models import Max

from audit.models import Finding, Share, Shoe, ShoeClue, Watch
from audit.protection import histories
from audit.protection.survey.evidence import Clue, Tally
from audit.protection.survey.floor import TESTS, clues_in
from audit.protection.survey.parts import shares_of
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from tables.blackjack.histories import Unplayable
from tables.models import House
from tables.records.envelope import Data
from tables.records.rounds import UNPLAYABLE

logger = logging.getLogger(__name__)

_STORED = np.dtype("<f4")


def surveyed(shoe: Shoe) -> SurveyedShoe | None:
    """Return None if it has no round, or cannot be replayed. Raises StillDealt."""
    return _surveyed(shoe, _histories(shoe))


def _histories(shoe: Shoe) -> list[Data]:
    with _left_out_if_damaged(shoe):
        return histories.of(shoe)
    return []


def _surveyed(shoe: Shoe, dealt: list[Data]) -> SurveyedShoe | None:
    with _left_out_if_damaged(shoe):
        rounds = [SurveyedRound.of(each, House.current().decimals) for each in dealt]
        return SurveyedShoe(rounds) if rounds else None
    return None


@contextmanager
def _left_out_if_damaged(shoe: Shoe) -> Iterator[None]:
    try:
        yield
    except (*UNPLAYABLE, Unplayable):
        logger.error("The shoe %s is left out of game protection. Run `pitbook verify`.", shoe)


def survey(shoe: Shoe) -> list[Watch]:
    """Survey a shoe, and return the watches that it added to.

    Any watch that had the shoe already is left stale instead. The sums are done before the
    transaction begins, since PostgreSQL cuts off one that stands idle.
    """
    row = Shoe.objects.filter(pk=shoe.pk)
    try:
        dealt = _histories(shoe)
        found = _surveyed(shoe, dealt)
        shares, clues = (list(_shares(shoe, found)), list(clues_in(found))) if found else ([], [])
        left_out = found.left_out() if found else shoe.left_out
        with transaction.atomic():
            row.select_for_update().get()
            if dealt and _histories(shoe) != dealt:  # as when two of its patrons were merged
                return []
            _forget(shoe)
            row.update(is_due=False, left_out=left_out)
            Share.objects.bulk_create(shares)
            return _weigh(shoe, clues)
    except histories.StillDealt:
        with transaction.atomic():
            _forget(shoe)
            row.update(is_due=shoe.end_seq is not None)
        return []


def _forget(shoe: Shoe) -> None:
    if Watch.objects.filter(clues__shoe=shoe).update(is_stale=True):
        Finding.objects.filter(exhibit__shoes__contains=shoe.pk).update(exhibit=None)
    shoe.clues.all().delete()
    shoe.share_set.all().delete()


def _shares(shoe: Shoe, found: SurveyedShoe) -> Iterator[Share]:
    for sharer, parts in shares_of(found).items():
        ids = {name: id and int(id) for name, id in sharer._asdict().items()}
        yield Share(shoe=shoe, table=shoe.table, began=shoe.began, **ids, **asdict(parts))


def _weigh(shoe: Shoe, clues: list[Clue]) -> list[Watch]:
    keys = {clue.who.key for clue in clues}
    known = {(each.kind, each.who): each for each in Watch.objects.filter(who__in=keys)}
    closings, weighed = _closings(keys), []
    for clue in clues:
        key = clue.test.kind, clue.who.key
        if key in known or not clue.is_empty:
            watch = known.get(key) or Watch(kind=key[0], who=key[1], last=shoe.began)
            watch.last = max(watch.last, shoe.began)
            if not (key in closings and shoe.began < closings[key]):
                tally = tally_of(watch)
                tally.add(clue, shoe.table, shoe.began.timestamp())
                _keep(tally, watch)
            weighed.append((watch, clue))
    watches = [watch for watch, _ in weighed]
    Watch.objects.bulk_create(
        watches,
        update_conflicts=True,
        update_fields=["tally", "last"],
        unique_fields=["who", "kind"],
    )
    ShoeClue.objects.bulk_create(
        ShoeClue(
            watch=w,
            shoe=shoe,
            logs=c.logs.astype(_STORED).tobytes(),
            rounds=c.rounds,
            worth=np.asarray(c.worth, _STORED).tobytes(),
        )
        for w, c in weighed
    )
    return [watch for watch in watches if not watch.is_stale]


def add_up_again(watch: Watch) -> None:
    """Add up a subject's evidence again, from the shoes since their last finding was closed."""
    test, who, clues = TESTS[watch.kind], Who.of_key(watch.who), watch.clues.order_by("shoe__began")
    closings = _closings({watch.who})
    if closed := closings.get((watch.kind, watch.who)):
        clues = clues.filter(shoe__began__gte=closed)
    tally = Tally.empty(test)
    wanted = "logs", "rounds", "worth", "shoe__table", "shoe__began"
    for logs, rounds, worth, table, began in clues.values_list(*wanted):
        logs, worth = (np.frombuffer(each, _STORED).astype(float) for each in (logs, worth))
        logs = np.pad(logs, (0, len(test.patterns) - len(logs)))  # for any pattern that is newer
        tally.add(Clue(test, who, logs, rounds, worth), table, began.timestamp())
    _keep(tally, watch)
    with transaction.atomic():
        row = Watch.objects.filter(pk=watch.pk)
        row.update(tally=watch.tally, is_stale=False)
        if _closings({watch.who}) != closings:  # a finding was closed meanwhile
            row.update(is_stale=True)


def _closings(keys: set[str]) -> dict[tuple[str, str], datetime]:
    closed = Finding.objects.filter(who__in=keys).exclude(closed=None)
    lasts = closed.values_list("kind", "who").annotate(Max("closed"))
    return {(kind, who): last for kind, who, last in lasts}


def tally_of(watch: Watch) -> Tally:
    """Return a stored tally. A pattern that is newer than it has no evidence yet."""
    tally = Tally.empty(TESTS[watch.kind])
    if watch.tally:
        logs, runs, tally.shoes, tables = watch.tally
        tally.logs[: len(logs)], tally.runs[: len(runs)], tally.tables = logs, runs, set(tables)
    return tally


def _keep(tally: Tally, watch: Watch) -> None:
    watch.tally = [
        tally.logs.round(4).tolist(),
        tally.runs.tolist(),
        tally.shoes,
        sorted(tally.tables),
    ]
