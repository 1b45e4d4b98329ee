"""A dispute's events in words."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Link, Section
from audit.core.people import People
from audit.disputes.case import Case
from audit.disputes.events import DisputePayload, FileAttached
from audit.rounds.public import round_link
from tables.wording.labels import DISPUTE_STATUSES
from tables.wording.messages import together
from tables.wording.money import amount_of


class SummaryLine(NamedTuple):
    time: datetime
    by: str
    what: str
    text: str
    file: str | None


def dispute_steps(case: Case) -> list[SummaryLine]:
    people, told = People(case.records), []
    for record in case.records:
        step = DisputePayload.of(record)
        by = together(filter(None, map(people.name, (record.by, record.approver))))
        text = people.text(step.text)
        file = step.file if isinstance(step, FileAttached) else None
        told.append(SummaryLine(record.moment, by, step.sentence(), text, file))
    return told


def dispute_facts(case: Case) -> list[list[Cell]]:
    people = People([case.opened])
    rows: list[list[Cell]] = [
        [_("Status"), str(DISPUTE_STATUSES[case.status])],
        [_("Seat"), str(case.seat)],
        [_("Claim"), people.text(case.claim.claim)],
        [_("Patron"), people.text(case.claim.patron) or "-"],
        [_("Due"), case.due],
        [_("Claimed"), amount_of(case.amount)],
        [_("Owed"), amount_of(case.owed)],
        [_("Paid"), amount_of(case.paid)],
    ]
    if case.paid > case.owed:
        rows.append([_("Paid too much"), amount_of(case.paid - case.owed)])
    return rows


def dispute_section(title: str, cases: Iterable[Case], note: str = "") -> Section:
    rows: list[list[Cell]] = [
        [
            Link(str(case.number), reverse("dispute", args=[case.number])),
            round_link(case.round),
            str(DISPUTE_STATUSES[case.status]),
            *map(amount_of, (case.amount, case.owed, case.paid)),
            str(case.seat),
        ]
        for case in cases
    ]
    columns = _("Dispute"), _("Round"), _("Status"), _("Claimed"), _("Owed"), _("Paid"), _("Seat")
    return Section(title, columns, rows, note=note)
