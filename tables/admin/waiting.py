"""Telling a manager which tables still deal by their old rules until the next shoe."""

from collections import Counter
from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tables.floor import states
from tables.floor.play.shoes import waiting_rules
from tables.models import RuleSet, Table


def in_force(newest: RuleSet) -> RuleSet:
    """Return the version that most of a rule set's tables deal by now, or else `newest`."""
    codes = set(newest.table_set.values_list("code", flat=True))
    own = (state for state in states.every() if state.table in codes)
    dealt = (state.posted if waiting_rules(state) else state.setup.posted for state in own)
    for (name, version), _count in Counter((p.name, p.version) for p in dealt if p).most_common(1):
        return RuleSet.objects.get(name=name, version=version)
    return newest


def tell_of_waiting_rules(request: HttpRequest, tables: Iterable[Table]) -> None:
    waiting = [table for table in tables if waiting_rules(states.current(table.code))]
    if waiting:
        message = _("The new rules are waiting for the next shoe at {tables}.")
        messages.info(request, message.format(tables=codes_of(waiting)))


def codes_of(tables: Iterable[Table]) -> str:
    """Return the codes of the first ten tables, joined for use in a sentence."""
    codes = [table.code for table in tables]
    return _(", ").join(codes[:10]) + "…" * (len(codes) > 10)
