"""The reports on people: exceptions, and who may do what."""

from collections.abc import Callable

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Document, Section, only_the_last, shown
from audit.core.period import Period
from audit.core.visible_staff import staff_at
from audit.reports import totals
from audit.shifts.public import SetupChange, exception_section
from tables.floor.house.descriptions import TableSaved
from tables.floor.snapshots import TableSetUp
from tables.models import HOUSE_STREAM, Event, House, Role, Table, Venue
from tables.models.currencies import is_amount
from tables.records.envelope import Data
from tables.records.payloads import encoded
from tables.wording.changes import change_in_words, in_words, stored_changes
from tables.wording.labels import EXCEPTIONS
from tables.wording.messages import together
from tables.wording.money import text_money

MAX_EXCEPTIONS = 5000


def exceptions_document(period: Period, in_full: bool) -> Document:
    # The house's stream has the changes of set-up, with those made between shifts.
    found = [each for each in totals.lines(period, "exceptions") if each["type"] != "setup"]
    found += _set_up(period, stored_changes if in_full else _in_words)
    found.sort(key=lambda each: each["time"])
    kinds = [
        [str(name), n]
        for t, name in EXCEPTIONS.items()
        if (n := sum(e["type"] == t for e in found))
    ]
    latest = found if in_full else found[-MAX_EXCEPTIONS:]
    cut = only_the_last(len(latest), len(found))
    summary = Section(
        _("By kind"),
        (_("Kind"), _("Count")),
        kinds,
        [_("Total"), len(found)],
        _("From closed shifts."),
    )
    listed = exception_section(latest)
    listed = listed._replace(note=f"{cut} {listed.note}".strip())
    return Document(
        _("Exceptions"), period.subtitle, f"exceptions-{period.file_name}", [summary, listed]
    )


def _in_words(before: Data, after: Data) -> list[str]:
    """Return a table's changes under its form's labels. CSV and XLSX keep the stored names."""
    columns, lines = {each.name: each for each in Table._meta.fields}, []
    for name in (name for name in after if before.get(name) != after[name]):
        both = before.get(name), after[name]
        if (column := columns.get(name)) is None or column.is_relation:
            other = _("Rules") if name == "rule_set" else name
            label = capfirst(column.verbose_name) if column else other
            lines += stored_changes(*both, str(label), empty="-")
        else:
            was, now = (
                text_money(each) if each and is_amount(column) else in_words(each, column.choices)
                for each in both
            )
            lines.append(change_in_words(column.verbose_name, was, now))
    return lines


def _set_up(period: Period, describe: Callable[[Data, Data], list[str]]) -> list[Data]:
    start, end = period.moments
    events = Event.objects.filter(stream=HOUSE_STREAM, kind=TableSaved.kind)
    lines = []
    for record in events.filter(time__gte=start, time__lt=end).records():
        saved = TableSaved.of(record)
        if saved.before and not saved.after.training and period.scope.has(str(saved.id)):
            change = SetupChange(changes=describe(encoded(saved.before), encoded(saved.after)))
            where = {"time": record.time, "table": saved.id, "by": record.by}
            what = {"type": "setup", "kind": TableSetUp.kind, "entry": encoded(change)}
            lines.append(where | what | dict.fromkeys(["round", "approver", "reason"]))
    return lines


def access_document(period: Period) -> Document:
    """List those who work at the period's tables, with their access as it is now."""
    venues = {venue.pk: str(venue) for venue in Venue.objects.all()}
    if not period.scope.is_whole_house:
        own = set(Table.objects.filter(period.scope.by("code")).values_list("venue", flat=True))
        venues = {id: name if id in own else _("Another venue") for id, name in venues.items()}
    rows: list[list[Cell]] = [
        [
            staff.name,
            staff.username,
            ", ".join(str(Role(role).label) for role in staff.roles),
            _("Yes") if staff.is_active else _("No"),
            staff.last_login or _("Never"),
            *[together(venues[id] for id in staff.venues) or _("All")] * bool(venues),
        ]
        for staff in staff_at(period.scope)
    ]
    columns = [_("Name"), _("Username"), _("Roles"), _("Active"), _("Last signed in")]
    columns += [capfirst(_("venues"))] * bool(venues)
    subtitle = f"{House.current().name} · {shown(timezone.now())}"
    return Document(
        _("Staff access"), subtitle, "staff-access", [Section(_("Staff access"), columns, rows)]
    )
