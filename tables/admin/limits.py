"""Warnings about limits that are allowed, but are probably a mistake."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tables.blackjack.rules import Rules
from tables.floor.house import caps
from tables.floor.setup import Chips
from tables.models import Chip, House, Table
from tables.models.table import LIMITS, OTHER_LIMITS, OWN_LIMITS, RANGE
from tables.wording.money import money


def new_warnings(before: Table | None, after: Table, rules: Rules | None = None) -> list[str]:
    """Return the warnings that a change of limits or rules adds. Older ones were confirmed then."""
    values = Chip.objects.filter(in_use=True).values_list("value", flat=True)
    chips = Chips(tuple(values), House.current().decimals)
    known = set(_warnings(before, caps.rules_of(before), chips)) if before else set()
    found = _warnings(after, rules or caps.rules_of(after), chips)
    return [each for each in found if each not in known]


def over_the_win_cap(table: Table, rules: Rules | None = None) -> Iterator[str]:
    cap, rules = caps.at(table.venue_id).win, rules or caps.rules_of(table)
    for how, win in caps.largest_wins(table, rules) if cap and rules else ():
        if cap and win > cap:
            message = _("At {table} one hand could win {win} ({how}), and the cap is {cap}.")
            yield message.format(table=table.code, win=money(win), how=how, cap=money(cap))


def _warnings(table: Table, rules: Rules | None, chips: Chips) -> Iterator[str]:
    chip = rules.smallest_chip if rules else 1
    yield from over_the_win_cap(table, rules)
    columns: Any = table._meta.get_field
    leasts = [least for least, _most in OWN_LIMITS.values()]
    for name in (*LIMITS, *RANGE, *OTHER_LIMITS):
        if not (amount := getattr(table, name)):
            continue
        figures = {
            "table": table.code,
            "limit": capfirst(columns(name).verbose_name),
            "amount": money(amount),
            "chip": money(chip),
            "maximum": money(table.max_bet),
        }
        if not chips.can_pay(amount):
            yield _("{limit} at {table} is {amount}, which no chips of the house make.").format(
                **figures
            )
        elif amount % chip:
            yield _(
                "{limit} at {table} is {amount}, but its rules take stakes in chips of {chip}."
            ).format(**figures)
        if name in leasts and amount > table.max_bet:
            yield _(
                "{limit} at {table} is {amount}, which is above the table's maximum of {maximum}."
            ).format(**figures)
