"""What the law's caps mean for a table's limits and rules."""

from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from functools import cache

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.blackjack.pay_tables import Line
from tables.blackjack.rules import Rules
from tables.floor.setup import limit_names, other_limits
from tables.models import Cap, House, Table
from tables.models.table import LIMITS, OTHER_LIMITS, RANGE
from tables.records.rule_sets import stored_rules
from tables.wording.labels import line_label, spot_label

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


def largest_wins(table: Table, rules: Rules) -> Iterator[tuple[str, int]]:
    """Yield the name of each way in which one hand can win a lot, with the most that it can win."""
    most = max(table.max_bet, table.supervisors_range[1])
    yield _("Blackjack"), int(most * Fraction(*rules.blackjack_pays))
    yield _("Double"), 2 * most
    if rules.bonuses:
        yield _largest_bonus(rules, most)
    for spot, bet in rules.sides.items():
        low, high = (getattr(table, name) for name in limit_names(spot))
        stake = other_limits(spot, rules, low, high, most)[1]
        yield spot_label(spot), int(stake * max(Fraction(*line.pays) for line in bet.lines))


def _largest_bonus(rules: Rules, bet: int) -> tuple[str, int]:
    """Return the bonus that wins the most, and what a hand can win with it.

    One that plays on is paid on top of the hand's own result, which may be a double or a bonus.
    """

    def odds(line: Line) -> Fraction:
        is_on_a_double = line.doubled is not False and not line.plays_on
        return Fraction(*line.pays) * (2 if is_on_a_double else 1)

    own = max(map(odds, rules.ending_bonuses), default=Fraction(0))
    if rules.lasting_bonuses:
        own = max(own, Fraction(2)) + odds(rules.lasting_bonuses[0])
    return line_label(max(rules.bonuses, key=odds)), int(bet * own)
