"""Findings on the record, and the rows that follow from those events."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from audit.core.subjects import about_any
from audit.models import Finding, Share, Shoe, Watch
from audit.protection.survey.subjects import Who
from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.patrons.register import PatronMerged, PatronUnmerged
from tables.models import HOUSE_STREAM, Note, Patron
from tables.records.envelope import Record
from tables.records.payloads import Amount, HousePayload
from tables.trail import reader, writer
from tables.wording.money import net_from_stored, stored


class Weighed(HousePayload):
    """The figures of a finding."""

    pattern: str
    odds: int
    an_hour: Amount
    shoes: int
    rounds: int
    since: datetime
    tables: list[str]

    def columns(self) -> dict[str, object]:
        figures = {name: getattr(self, name) for name in Weighed.__struct_fields__}
        return figures | {"an_hour": net_from_stored(self.an_hour)}

    @staticmethod
    def figures_of(finding: Finding) -> dict[str, Any]:
        figures = {name: getattr(finding, name) for name in Weighed.__struct_fields__}
        return figures | {"an_hour": stored(finding.an_hour)}


class FindingRaised(Weighed):
    kind = "finding"

    test: str
    who: dict[str, str | int]  # a patron and a dealer by their ids

    def sentence(self) -> str:
        return _("A finding was raised")


class FindingClosed(Weighed):
    kind = "finding-closed"

    finding: int
    note: str

    def sentence(self) -> str:
        return _("Finding {number} was closed").format(number=self.finding)


class FindingPassed(HousePayload):
    kind = "finding-passed"

    finding: int
    note: str  # what the pit is to do

    def sentence(self) -> str:
        return _("Finding {number} was passed to the pit").format(number=self.finding)


def passings(findings: Iterable[Finding]) -> dict[int, Record]:
    """Return the last event that passed each of these findings to the pit, if any did."""
    records = about_any(f"finding-{each.pk}-passed" for each in findings)
    return {FindingPassed.of(record).finding: record for record in records}


@transaction.atomic
def pass_to_pit(id: int, note: str, sender: Sender) -> None:
    writer.lock_house()
    if reader.about(HOUSE_STREAM, f"finding-{id}"):
        raise Refusal("already-closed", "That finding is closed already.")
    book.enter_at_house(FindingPassed(id, Note.keep(note)), sender, f"finding-{id}-passed")


@transaction.atomic
def raise_(finding: Finding) -> None:
    who = Who.of_key(finding.who).parts
    raised = FindingRaised(**Weighed.figures_of(finding), test=finding.kind, who=who)
    update_findings(book.enter_at_house(raised, Sender()))


@transaction.atomic
def close(id: int, note: str, sender: Sender) -> None:
    writer.lock_house()
    finding, subject = Finding.objects.filter(pk=id).first(), f"finding-{id}"
    if finding is None:
        raise Refusal("no-such-finding", "There is no finding {number}.", number=id)
    if reader.about(HOUSE_STREAM, subject):
        raise Refusal("already-closed", "That finding is closed already.")
    if finding.dealer == sender.staff:
        raise Refusal("own-act", "Someone else has to close a finding about you.")
    closed = FindingClosed(**Weighed.figures_of(finding), finding=id, note=Note.keep(note))
    update_findings(book.enter_at_house(closed, sender, subject))


def update_findings(record: Record) -> None:
    """Update a finding's row from an event. It is safe to call twice for one event."""
    if record.kind == FindingRaised.kind:
        raised = FindingRaised.of(record)
        who = Who(**dict[str, Any](raised.who))
        ids = {part: int(id) for part in ("patron", "dealer") if (id := getattr(who, part))}
        about = {"kind": raised.test, "who": who.key, "raised": record.moment, **ids}
        Finding.objects.bulk_create(
            [Finding(id=record.seq, **about, **raised.columns())], ignore_conflicts=True
        )
    elif record.kind == FindingClosed.kind:
        closed = FindingClosed.of(record)
        own = Finding.objects.filter(pk=closed.finding)
        own.update(closed=record.moment, closed_by=record.by, note=closed.note, **closed.columns())
        for kind, key in own.values_list("kind", "who"):
            Watch.objects.filter(kind=kind, who=key).update(is_stale=True)
    elif record.kind == PatronMerged.kind:
        merged = PatronMerged.of(record)
        theirs = Share.objects.filter(patron=merged.patron_id).values("shoe")
        Shoe.objects.filter(pk__in=theirs).update(is_due=True)
        for finding in Finding.objects.filter(patron=merged.patron_id):
            finding.who = Who.of_key(finding.who)._replace(patron=str(merged.into)).key
            finding.patron = merged.into
            finding.save(update_fields=["who", "patron"])
    elif record.kind == PatronUnmerged.kind:
        _part(PatronUnmerged.of(record))


def _part(unmerged: PatronUnmerged) -> None:
    """Survey both patrons' shoes again, and give back the findings that a merge had moved."""
    theirs = Share.objects.filter(patron=unmerged.out_of).values("shoe")
    Shoe.objects.filter(pk__in=theirs).update(is_due=True)
    own = [unmerged.patron_id]
    own += Patron.objects.filter(merged_into=unmerged.patron_id).values_list("pk", flat=True)
    for finding in Finding.objects.filter(patron=unmerged.out_of):
        raised = next(reader.links(HOUSE_STREAM, finding.pk, finding.pk)).record
        who = Who(**dict[str, Any](FindingRaised.of(raised).who))
        if who.patron and int(who.patron) in own:
            finding.who = who._replace(patron=str(unmerged.patron_id)).key
            finding.patron = unmerged.patron_id
            finding.save(update_fields=["who", "patron"])
