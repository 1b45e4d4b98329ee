"""The items for open findings, and what other pages show of a patron's or a table's findings."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Section
from audit.core.people import People
from audit.inbox.public import Floor, Kind
from audit.models import Finding, InboxItem, Shift, Visit
from audit.protection import advice, events, wording
from tables.models import House, Patron, Role, Staff

READERS = (Role.SURVEILLANCE, Role.MANAGER, Role.AUDITOR)


def _open() -> QuerySet[Finding]:
    return Finding.objects.filter(closed=None).defer("exhibit")


class AboutFinding(Kind):
    action = gettext_lazy("Open the finding")

    def url(self, item: InboxItem) -> str:
        return reverse("finding", args=[item.facts["finding"]])

    def finding(self, item: InboxItem) -> Finding | None:
        """Return an item's finding, which is missing only in the middle of a rebuild."""
        return Finding.objects.filter(pk=item.facts["finding"]).first()


def _item(finding: Finding, key: str, **more: object) -> InboxItem:
    table = finding.tables[0] if len(finding.tables) == 1 else ""
    facts = {"finding": finding.pk}
    return InboxItem(key=key, table=table, patron_id=finding.patron, facts=facts, **more)


class OpenFinding(AboutFinding):
    name, title = "finding", gettext_lazy("Finding")
    roles, told = READERS, (Role.SURVEILLANCE,)

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        """Yield each finding. A venue's own staff see one whose evidence is all from there."""
        for each in _open():
            venues = {floor.tables[code].venue_id for code in each.tables}
            own = floor.venues_of(*each.tables) if len(venues) == 1 else []
            yield _item(each, str(each.pk), amount=abs(each.an_hour), since=each.raised, venues=own)

    def sentence(self, item: InboxItem) -> str:
        if (finding := self.finding(item)) is None:
            return ""
        plain = advice.in_plain_words(finding)
        return plain if finding.kind == "short-shoe" else f"{wording.title(finding)}. {plain}"


class PassedFinding(AboutFinding):
    name, title = "passed-finding", gettext_lazy("Surveillance has passed on a finding")
    roles, told = (Role.SUPERVISOR, Role.MANAGER), (Role.SUPERVISOR,)
    is_urgent = is_in_pit = True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        findings = _open().in_bulk()
        for id, passed in events.passings(findings.values()).items():
            venues = floor.venues_of(*findings[id].tables)
            yield _item(findings[id], str(passed.seq), since=passed.moment, venues=venues)

    def sentence(self, item: InboxItem) -> str:
        finding = self.finding(item)
        return f"{wording.title(finding)}. {_told_to_the_pit(finding)}" if finding else ""


def _told_to_the_pit(finding: Finding) -> str:
    passed = events.passings([finding]).get(finding.pk)
    words = People([passed]).text(events.FindingPassed.of(passed).note) if passed else ""
    return _("What the pit is to do") + f": {words}" if words else ""


def _section(findings: QuerySet[Finding], reader: Staff) -> Section:
    """List findings for those who read them. The pit gets only those that were passed to it."""
    if reads := reader.holds(*READERS):
        listed = list(findings & Finding.within(reader.scope))
    else:
        passed = events.passings(findings) if reader.holds(Role.SUPERVISOR) else {}
        listed = [each for each in findings if each.pk in passed]
    rows: list[list[Cell]] = [
        [
            wording.link(each),
            House.current().gaming_day(each.raised),
            _("Closed") if each.closed else _advice(each, in_full=reads),
        ]
        for each in listed
    ]
    columns = _("Finding"), _("Raised"), _("What is wrong, and what to do")
    return Section(_("Findings"), columns, rows, anchor="findings")


def _advice(finding: Finding, in_full: bool) -> str:
    plain = advice.in_plain_words(finding) if in_full else ""
    return f"{plain} {_told_to_the_pit(finding)}".strip()


def findings_on(person: Patron, reader: Staff) -> Section:
    return _section(Finding.objects.filter(patron__in=person.ids).order_by("-id"), reader)


def item_sections(item: InboxItem, reader: Staff) -> Iterator[Section]:
    """Yield the open findings about an item's patron, its open table, and the patrons there."""
    if "finding" in item.facts:
        return
    about = Q(patron__in=item.patron.ids if item.patron else [])
    if Shift.objects.filter(pk=item.shift or 0, closed=None).exists():
        there = Visit.objects.filter(table=item.table, closed=None)
        about |= Q(patron__in=there.values(person=Coalesce("patron__merged_into", "patron")))
        about |= Q(patron=None, tables=[item.table])
    yield _section(Finding.objects.filter(about, closed=None).order_by("-id"), reader)
