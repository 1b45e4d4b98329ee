"""What the law's caps mean for a table's limits and rules."""

from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from functools import cache

from django.utils import timezone

from tables.blackjack.rules import Rules
from tables.blackjack.spots import SIDES
from tables.models import Cap, House, Table
from tables.models.table import LIMITS, OTHER_LIMITS, OWN_LIMITS, RANGE
from tables.records.rule_sets import stored_rules

BOUNDED = (*LIMITS, *RANGE, "managers_min_bet", "managers_max_bet", *OTHER_LIMITS)


def at(venue: int | None, now: datetime | None = None) -> Cap:
    return Cap.in_force(venue, House.current().gaming_day(now or timezone.now()))


def rules_of(table: Table) -> Rules | None:
    return stored_rules(table.rules.data, House.current().decimals) if table.rules else None


def lowered(now: datetime | None = None) -> Iterator[Table]:
    """Yield each table that has a limit over its cap, unsaved, with the limit lowered to fit."""
    cap_at = cache(lambda venue: at(venue, now).stake)
    tables = Table.objects.exclude(venue=None).select_related("rules")
    for table in tables if Cap.objects.exists() else ():
        cap = cap_at(table.venue_id) or 0
        if over := [name for name in BOUNDED if cap and (getattr(table, name) or 0) > cap]:
            rules = rules_of(table)
            chip = rules.smallest_chip if rules else 1
            vars(table).update(dict.fromkeys(over, cap // chip * chip or cap))
            yield table


def largest_wins(table: Table, rules: Rules) -> dict[str, int]:
    """Return the most that one hand can win by a blackjack, by a double, and by each side bet."""
    most = max(table.max_bet, table.supervisors_range[1])
    wins = {"blackjack": most * Fraction(*rules.blackjack_pays), "double": Fraction(2 * most)}
    for spot in (spot for spot in rules.spots if spot in SIDES):
        best = max(Fraction(*line.pays) for line in rules.sides[spot].lines)
        wins[spot] = (getattr(table, OWN_LIMITS[SIDES[spot]][1]) or most) * best
    return {how: int(win) for how, win in wins.items()}
