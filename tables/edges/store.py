"""Edges by their rule sets' digests. Pages ask for one, and a job works it out."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone

from tables.blackjack.rules import Rules
from tables.floor import job_requests
from tables.models import Edge, House, RuleSet
from tables.records.envelope import digest_of
from tables.records.rule_sets import stored_rules

DIGITS = 9  # far fewer than are right, so that every machine gets the same
KEPT = timedelta(days=1)  # for rules that were never saved


def ask_for(each: Sequence[Rules]) -> list[float | None]:
    """Return the stored edge of each rule set, or None for one that a job will now work out."""
    rows = list(map(_row, each))
    known = dict(Edge.objects.filter(pk__in=[row.pk for row in rows]).values_list("pk", "share"))
    if new := [row for row in rows if row.pk not in known]:
        Edge.objects.bulk_create(new, ignore_conflicts=True)
        job_requests.request("audit.edges")
    return [known.get(row.pk) for row in rows]


def of(rules: Rules) -> float:
    """Return the house edge. If it is not stored yet, work it out now, which takes a moment."""
    row = _row(rules)
    share = Edge.objects.filter(pk=row.pk).values_list("share", flat=True).first()
    if share is None:
        share = row.share = _worked_out(rules)
        Edge.objects.bulk_create(
            [row], update_conflicts=True, update_fields=["share"], unique_fields=["digest"]
        )
    return share


def work_out_what_is_asked() -> None:
    """Work out each edge that was asked for, the newest first, since someone is waiting for it."""
    while row := Edge.objects.filter(share=None).order_by("-asked").first():
        row.share = _worked_out(stored_rules(row.rules, House.current().decimals))
        row.save()


def tidy() -> None:
    """Delete the old edges of rules that were never saved."""
    decimals = House.current().decimals
    saved = [_row(stored_rules(each.data, decimals)).pk for each in RuleSet.objects.all()]
    Edge.objects.filter(asked__lt=timezone.now() - KEPT).exclude(pk__in=saved).delete()


def _row(rules: Rules) -> Edge:
    data = rules.as_data()
    return Edge(digest=digest_of(data), rules=data)


def _worked_out(rules: Rules) -> float:
    from tables.odds.calculator import game_of  # late, so that dealing never loads NumPy

    return _of_game(game_of(rules))


@lru_cache(maxsize=256)
def _of_game(game: Rules) -> float:
    from tables.odds.calculator import Calculator

    return round(Calculator(game).edge(), DIGITS)
