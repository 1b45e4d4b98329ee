"""What has changed in a row of the set-up: under its form's labels, or under its stored names."""

import json
from typing import Any, TypeGuard

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tables.blackjack.rules import UNWRITTEN
from tables.records.envelope import Data
from tables.records.rule_sets import StoredRuleSet
from tables.wording.messages import isolated, together


def change_in_words(label: object, was: str, now: str) -> str:
    message = _("{what}: from {was} to {now}")
    return message.format(what=capfirst(str(label)), was=isolated(was), now=isolated(now))


def in_words(value: object, choices: Any = None) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return together(in_words(each, choices) for each in value) or "-"
    return "-" if value in (None, "") else str(dict(choices or ()).get(value, value))


def stored_changes(before: object, after: object, name: str = "", empty: str = "null") -> list[str]:
    """Return a line such as "seats: 7 → 5" for each difference between two stored values."""
    if _is_rule_set(before) and _is_rule_set(after):
        before, after = _line_by_line(before), _line_by_line(after)
    if isinstance(before, dict) and isinstance(after, dict):
        each = (stored_changes(before.get(k), after.get(k), k, empty) for k in before | after)
        return [line for lines in each for line in lines]
    was, now = (empty if value is None else as_stored(value) for value in (before, after))
    return [] if before == after else [f"{name}: {was} → {now}"]


def as_stored(value: object) -> str:
    if _is_rule_set(value):
        return f"{value['name']} v{value['version']}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _is_rule_set(value: object) -> TypeGuard[Data]:
    return isinstance(value, dict) and value.keys() == set(StoredRuleSet.__struct_fields__)


def _line_by_line(rule_set: Data) -> Data:
    """Return a stored rule set with every rule, and an entry for each line of its pay tables."""
    whole = UNWRITTEN | rule_set["rules"]
    tables = {"bonuses": whole.pop("bonuses")}
    for spot, bet in whole.pop("own_side_bets").items():
        whole[f"{spot} cards"], tables[f"{spot} line"] = bet["cards"], bet["lines"]
    for table, lines in tables.items():
        for number, line in enumerate(lines, 1):
            whole[f"{table} {number}"] = json.dumps(line, ensure_ascii=False, sort_keys=True)
    return rule_set | {"rules": whole}
