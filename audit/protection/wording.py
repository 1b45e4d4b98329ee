"""Findings in words. They say what the evidence is consistent with, and never that it is so."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Link, shown
from audit.models import Finding
from audit.patrons.public import patron_cell
from audit.protection.survey.subjects import Who
from tables.models import Patron, Staff
from tables.wording.messages import together

_TITLES = {
    "bets": gettext_lazy("Consistent with counting cards"),
    "joins": gettext_lazy("Consistent with joining only when the shoe is good"),
    "fives": gettext_lazy("Consistent with counting aces and fives"),
    "sides": gettext_lazy("Consistent with counting cards for a side bet"),
    "choices": gettext_lazy("Consistent with knowing the hole card"),
    "few": gettext_lazy("Consistent with missing cards: {cards}"),
    "many": gettext_lazy("Consistent with added cards: {cards}"),
    "favours": gettext_lazy("Consistent with mistakes that favour one bettor"),
    "wins": gettext_lazy("Consistent with winning more than chance allows"),
    "loses": gettext_lazy("Consistent with the house winning more than chance allows"),
}
GROUPS = {
    "A": gettext_lazy("Aces"),
    "T": gettext_lazy("Tens and pictures"),
    "high": gettext_lazy("Tens and aces"),
    "small": gettext_lazy("2 to 6"),
    **dict(zip("shdc", "♠♥♦♣", strict=True)),
}
# How to read each kind's chart, and what else could have caused it.
GUIDES = {
    "counting": gettext_lazy(
        "Each dot is a round. An honest player's bets are as large on the left, where the shoe "
        "favours the house, as on the right. Counting cards is legal in most places."
    ),
    "hole-card": gettext_lazy(
        "The line rises each time that a choice against the book suited the hole card. Bad play "
        "stays near the dashed line. Look at how the dealer tucks the card and peeks."
    ),
    "short-shoe": gettext_lazy(
        "Each bar is how many cards came, less how many should have, for a value, a range of "
        "values or a suit. Chance nearly always stays inside the pale band. Have the cards "
        "counted, and check that they are entered truly."
    ),
    "mistakes": gettext_lazy(
        "The line is what corrections, voids and mispays have added to this bettor's hands. Honest "
        "mistakes help the other seats as much. A bettor who is hard to hear causes mistakes too."
    ),
    "results": gettext_lazy(
        "The line is the players' luck, once the edge, their timing and their choices are allowed "
        "for. Chance nearly always stays inside the pale band. This does not say how it was done."
    ),
}


def title(finding: Finding) -> str:
    direction, _hyphen, group = finding.pattern.partition("-")
    return _TITLES[direction].format(cards=GROUPS.get(group, group))


def link(finding: Finding) -> Link:
    return Link(title(finding), reverse("finding", args=[finding.pk]))


def odds(finding: Finding) -> str:
    """Return a finding's odds in words, rounded down to one figure to avoid false precision."""
    digits = str(finding.odds)
    return _("under 1 in {odds}").format(odds=shown(int(digits[0].ljust(len(digits), "0"))))


def subjects(finding: Finding, names: bool) -> list[tuple[str, Cell]]:
    who, found = Who.of_key(finding.who), list[tuple[str, Cell]]()
    if finding.patron:
        found.append((_("Patron"), patron_cell(Patron.objects.get(pk=finding.patron), names)))
    if who.seat:
        seat = _("{table}, seat {seat}, in shift {shift}").format(**who.parts)
        found.append((_("Unnamed bettor"), seat))
    if finding.dealer:
        found.append((_("Dealer"), str(Staff.objects.get(pk=finding.dealer))))
    return found or [(_("Table"), who.table)]


def about(finding: Finding, names: bool) -> str:
    return together(shown(cell) for _label, cell in subjects(finding, names))
