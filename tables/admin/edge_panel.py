"""The rule editor's panel that shows the house edge while the rules are typed."""

from collections.abc import Iterator
from typing import TypedDict

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tables.admin.rule_form import RuleSetForm
from tables.blackjack.rules import Rules
from tables.edges import changes, store
from tables.models import House, RuleSet
from tables.records.rule_sets import stored_rules
from tables.wording.messages import isolated, together
from tables.wording.money import percent

_TOO_SMALL = 0.000005  # to show


class Panel(TypedDict):
    headline: str
    lines: list[str]
    bad: bool
    pending: bool


def waiting_for(fault: str) -> Panel:
    wait = _("The house edge is shown once the rules are complete and agree with each other.")
    return Panel(headline=wait, lines=[isolated(fault)], bad=False, pending=False)


def of(rules: Rules, in_force: RuleSet | None) -> Panel:
    old = stored_rules(in_force.data, House.current().decimals) if in_force else rules
    changed = changes.between(old, rules)
    # Last, since the job takes the newest first.
    *alone, before, edge = store.ask_for([*(change.alone for change in changed), old, rules])
    if edge is None or before is None:
        return Panel(headline=_("Working out the house edge…"), lines=[], bad=False, pending=True)
    sentences = [_("House edge under best play: {edge}.").format(edge=percent(edge))]
    if in_force and changed:
        sentences.append(
            _("Under {rules} it is {edge}.").format(rules=in_force, edge=percent(before))
        )
    if edge < 0:
        sentences.append(_("This game favours the player."))
    worths = [None if each is None else each - before for each in alone]
    lines = list(_worths(changed, worths, edge - before))
    return Panel(
        headline=isolated(" ".join(sentences)),
        lines=[*map(isolated, lines)],
        bad=edge < 0,
        pending=None in alone,
    )


def _worths(
    changed: list[changes.Change], worths: list[float | None], whole: float
) -> Iterator[str]:
    labels = {name: field.label for name, field in RuleSetForm.declared_fields.items()}
    labels["bonuses"] = _("Bonuses")
    shown = labels.keys() - {"side_bets"}
    for change, worth in zip(changed, worths, strict=True):
        # A side bet's edge stands under its pay table.
        if names := [str(labels[name]) for name in change.names if name in shown]:
            figure = "…" if worth is None else percent(worth, signed=True)
            yield f"{capfirst(together(names))}: {figure}"
    rest = whole - sum(filter(None, worths))
    if None not in worths and abs(rest) >= _TOO_SMALL:
        yield _("What they do to each other: {worth}").format(worth=percent(rest, signed=True))
