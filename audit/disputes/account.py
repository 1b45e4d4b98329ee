"""A dispute's events in words."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.disputes.case import Case
from audit.disputes.steps import CAGE
from audit.exports.document import Cell
from audit.people import NOTE_FIELDS, People
from tables.money import amount_of, text_money

STATUSES = {
    "open": gettext_lazy("Open"),
    "settled": gettext_lazy("Settled on the spot, to be audited"),
    "upheld": gettext_lazy("Upheld"),
    "rejected": gettext_lazy("Rejected"),
}
_STEPS = {
    "dispute-opened": gettext_lazy("Opened, claiming {amount}"),
    "dispute-note": gettext_lazy("Note"),
    "dispute-what-if": gettext_lazy("What if"),
    "dispute-file": gettext_lazy("File"),
    "dispute-settled": gettext_lazy("Settled on the spot for {amount}"),
    "dispute-upheld": gettext_lazy("Upheld, with {amount} owed"),
    "dispute-rejected": gettext_lazy("Rejected"),
    "dispute-paid": gettext_lazy("Paid {amount} from {source}"),
}


class Step(NamedTuple):
    time: datetime
    by: str
    what: str
    text: str
    file: str | None


def steps(case: Case) -> list[Step]:
    people, told = People(case.records), []
    for record in case.records:
        entry = record.entry
        amount = text_money(entry.get("amount") or entry.get("owed") or "0")
        source = _("the cage") if entry.get("from") == CAGE else entry.get("from")
        what = str(_STEPS[record.kind]).format(amount=amount, source=source)
        text = people.text(next((entry[name] for name in NOTE_FIELDS if name in entry), None))
        told.append(Step(record.moment, people.name(record.by), what, text, entry.get("file")))
    return told


def facts(case: Case) -> list[list[Cell]]:
    people, entry = People([case.opened]), case.opened.entry
    rows: list[list[Cell]] = [
        [_("Status"), str(STATUSES[case.status])],
        [_("Seat"), str(case.seat)],
        [_("Claim"), people.text(entry["claim"])],
        [_("Patron"), people.text(entry.get("patron"))],
        [_("Due"), case.due],
        [_("Claimed"), amount_of(case.amount)],
        [_("Owed"), amount_of(case.owed)],
        [_("Paid"), amount_of(case.paid)],
    ]
    if case.paid > case.owed:
        rows.append([_("Paid too much"), amount_of(case.paid - case.owed)])
    return rows
