"""Raising a finding where a tally has passed its bar, and making its exhibit."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from math import inf

from django.db.models import Q

from audit.models import Finding, Shoe, Watch
from audit.protection import events, surveying
from audit.protection.histories import StillDealt
from audit.protection.survey import evidence, exhibits
from audit.protection.survey.floor import TESTS
from audit.protection.survey.subjects import Who

LATELY = timedelta(days=30)  # all who were watched within it share the chance of a false alarm
SHOWN_SHOES = 30


def judge(watches: Iterable[Watch]) -> None:
    passed: dict[evidence.Finding, Finding] = {}
    for watch in watches:
        if found := surveying.tally_of(watch).finding(TESTS[watch.kind], Who.of_key(watch.who)):
            watched = Watch.objects.filter(kind=watch.kind, last__gte=watch.last - LATELY).count()
            if found.passes(watched):
                passed[found] = _row(found, watched)
    if not passed:
        return
    since = min(row.since for row in passed.values()) - LATELY
    known = list(Finding.objects.filter(Q(closed=None) | Q(closed__gte=since)))
    open = {(row.kind, row.who): row for row in known if row.closed is None}
    others = [_as_found(row) for row in known if row.kind != "results" or row.closed is None]
    stands = evidence.unexplained([*others, *passed])
    for found, row in passed.items():
        if (before := open.get((row.kind, row.who))) is None:
            if found in stands:
                events.raise_(row)
        elif row.odds >= before.odds:
            figures = {name: getattr(row, name) for name in events.Weighed.__struct_fields__}
            Finding.objects.filter(pk=before.pk, closed=None).update(**figures, exhibit=None)


def _row(found: evidence.Finding, watched: int) -> Finding:
    return Finding(
        kind=found.kind,
        who=found.who.key,
        tables=sorted(found.tables),
        pattern=found.pattern,
        odds=found.odds(watched),
        an_hour=found.an_hour,
        shoes=found.shoes,
        rounds=found.rounds,
        since=datetime.fromtimestamp(found.since, UTC),
    )


def _as_found(row: Finding) -> evidence.Finding:
    """Return a raised finding as the survey's kind, stronger than any new one."""
    who = Who.of_key(row.who)
    return evidence.Finding(row.kind, who, row.pattern, inf, 0, 0, 0, 0, frozenset(row.tables))


def make_exhibit(finding: Finding) -> None:
    """Store a finding's chart and rounds to watch, from the last shoes of its evidence."""
    own = Shoe.objects.filter(clues__watch__kind=finding.kind, clues__watch__who=finding.who)
    own = own.filter(began__gte=finding.since - timedelta(milliseconds=1))
    own = own.filter(began__lt=finding.closed) if finding.closed else own
    shoes, found = list(own.order_by("-began")[:SHOWN_SHOES])[::-1], []
    for shoe in shoes:
        with suppress(StillDealt):
            found.append(surveying.surveyed(shoe))
    who = Who.of_key(finding.who)
    exhibit = exhibits.exhibit(finding.kind, finding.pattern, who, filter(None, found))
    exhibit["shoes"] = [shoe.pk for shoe in shoes]
    Finding.objects.filter(pk=finding.pk).update(exhibit=exhibit)
