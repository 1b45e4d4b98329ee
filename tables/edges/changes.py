"""Dividing the difference between two rule sets into changes that can each be made alone."""

from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from tables.blackjack.rules import RULE_NAMES, Rules
from tables.errors import Malformed

_MOST_NEEDED = 3  # other changes that one may depend on. Beyond that, all count as one change.


class Change(NamedTuple):
    names: tuple[str, ...]  # several, where they need each other
    alone: Rules  # the old rules with only this change


def between(old: Rules, new: Rules) -> list[Change]:
    before, after = old.as_data(every_rule=True), new.as_data(every_rule=True)
    changed = [name for name in RULE_NAMES if before[name] != after[name]]

    def made(names: set[str]) -> Rules | None:
        with suppress(Malformed):
            return Rules.parse(before | {name: after[name] for name in names}, new.decimals)
        return None

    def with_what_they_need(names: set[str]) -> set[str]:
        rest = [name for name in changed if name not in names]
        extras = (more for size in range(_MOST_NEEDED + 1) for more in combinations(rest, size))
        return next((names | set(more) for more in extras if made(names | set(more))), set(changed))

    groups: list[set[str]] = []
    for name in changed:
        group = with_what_they_need({name})
        while overlapping := [each for each in groups if each & group]:
            groups = [each for each in groups if each not in overlapping]
            group = with_what_they_need(group.union(*overlapping))
        groups.append(group)
    return [Change(tuple(n for n in changed if n in group), made(group) or new) for group in groups]
