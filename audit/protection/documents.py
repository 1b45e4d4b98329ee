"""The queue of findings, and one finding laid out for its page and its PDF."""

from collections.abc import Iterable
from functools import partial

from django.db.models import QuerySet
from django.db.models.functions import Abs
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Link, Section, shown
from audit.core.people import People, note_text
from audit.models import Finding, Report, Round, Share, Shoe
from audit.protection import advice, charts, events, luck, wording
from audit.protection.survey.subjects import Who
from audit.rounds.public import round_link
from tables.models import House, Note, Patron, Staff, Table, TableScope
from tables.wording.messages import together
from tables.wording.money import amount_of


def queue(scope: TableScope) -> QuerySet[Finding]:
    """Return the open findings, the costliest first."""
    return (
        Finding.within(scope)
        .filter(closed=None)
        .defer("exhibit")
        .order_by(Abs("an_hour").desc(), "id")
    )


def closed(scope: TableScope) -> QuerySet[Finding]:
    return Finding.within(scope).exclude(closed=None).defer("exhibit").order_by("-closed")


def listing(title: str, findings: Iterable[Finding], names: bool) -> Section:
    columns = (
        _("Finding"),
        _("About"),
        _("Tables"),
        _("To the players, an hour"),
        _("By chance"),
        _("Raised"),
    )
    rows: list[list[Cell]] = [
        [
            wording.link(each),
            wording.about(each, names),
            together(each.tables[:10]),
            amount_of(each.an_hour),
            wording.odds(each),
            each.raised,
        ]
        for each in findings
    ]
    return Section(title, columns, rows)


def document(finding: Finding, names: bool) -> Document:
    exhibit, house = finding.exhibit or {}, House.current()
    facts: list[tuple[str, Cell]] = [
        *wording.subjects(finding, names),
        (_("Evidence since"), finding.since),
        (_("Raised"), finding.raised),
        (_("Result"), _result(finding)),
    ]
    for passed in events.passings([finding]).values():
        people, note = People([passed]), events.FindingPassed.of(passed).note
        facts.append((_("Passed to the pit"), f"{shown(passed.moment)}, {people.name(passed.by)}"))
        facts.append((_("What the pit is to do"), people.text(note)))
    if finding.closed:
        closer = Staff.objects.get(pk=finding.closed_by or 0)
        facts.append((_("Closed"), f"{shown(finding.closed)}, {closer}"))
        facts.append((_("Note"), note_text(Note.objects.filter(pk=finding.note).first())))
    shoes = Shoe.objects.filter(pk__in=exhibit.get("shoes", []))
    guide = [
        str(wording.GUIDES[finding.kind]),
        _(
            "The odds are those of honest play giving such evidence for anyone who was watched "
            "for it. A finding is a reason to watch the video, and not proof."
        ),
    ]
    if finding.exhibit is None:
        guide.append(_("The chart is being made. Look again in a moment."))
    return Document(
        wording.title(finding),
        " · ".join([house.name, f"{_('Finding')} {finding.pk}", wording.about(finding, names)]),
        f"finding-{finding.pk}",
        [
            Section(
                _("What is wrong, and what to do"), (), [], note=advice.in_plain_words(finding)
            ),
            Section(_("How to read it"), (), [], note=" ".join(guide)),
            Section(_("Details"), (), facts),
            _rounds(exhibit.get("rounds", []), shoes.count()),
            luck.left_out(shoes),
        ],
        [
            (_("To the players, an hour"), amount_of(finding.an_hour)),
            (_("By chance"), wording.odds(finding)),
            (_("Shoes"), finding.shoes),
            (_("Rounds of evidence"), finding.rounds),
        ],
        partial(charts.of, finding),
    )


def _result(finding: Finding) -> Link:
    """Return a link to what the finding's subject has won or lost since the evidence began."""
    day = House.current().gaming_day
    patron = Patron.objects.filter(pk=finding.patron or 0).first()
    query = {
        "first": day(finding.since).isoformat(),
        "last": day(finding.closed or timezone.now()).isoformat(),
        "patron": patron and patron.person.card,
        "dealer": finding.dealer,
        "table": Who.of_key(finding.who).table,
    }
    return Link(_("Luck or leak"), reverse("luck", query={k: v for k, v in query.items() if v}))


def _rounds(listed: list[tuple[str, int, int]], shoes: int) -> Section:
    rounds = Round.objects.in_bulk([id for id, _bet, _worth in listed])
    cameras = dict(
        Table.objects.filter(pk__in={r.table for r in rounds.values()}).values_list(
            "code", "camera"
        )
    )
    columns = [_("Round"), _("Began"), _("Camera"), _("Bet"), _("Worth to the players")]
    rows: list[list[Cell]] = [
        [round_link(id), round.began, cameras[round.table] or "-", amount_of(bet), amount_of(worth)]
        for id, bet, worth in listed
        if (round := rounds.get(id))
    ]
    if any(bet for _id, bet, _worth in listed):
        note = _(
            "The chart and these rounds are from the last {count} shoes of the evidence. The worth "
            "is what the play added on average, and not what the round paid."
        )
    else:
        note = _(
            "These rounds began the last {count} shoes of the evidence, which the chart is from."
        )
        columns, rows = columns[:3], [row[:3] for row in rows]
    return Section(
        _("Rounds to watch"), columns, rows, note=note.format(count=shoes), anchor="rounds"
    )


def shift_sections(report: Report, is_data: bool) -> list[Section]:
    """Return the verdict on a shift's luck for its report's page and PDF, once it is surveyed."""
    shares = Share.objects.filter(shift=report.shift)
    return [] if is_data or not shares.exists() else [luck.luck_section(shares)]
