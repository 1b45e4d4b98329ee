"""The items about patrons who are watched or winning, and cash cases. `alerts` has the others."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Section, not_applicable, shown
from audit.inbox.public import Floor, Kind, counts_trays, written
from audit.models import Finding, InboxItem, Shift, Visit
from audit.patrons import cases, documents, events, watching
from audit.patrons.alerts import PatronAlert, card_of
from tables.models import House, Role, Staff
from tables.wording.labels import FIGURES
from tables.wording.money import money


def _playing() -> QuerySet[Visit]:
    return Visit.objects.filter(closed=None).select_related("patron__merged_into")


def _about(visit: Visit, floor: Floor, **more: object) -> InboxItem:
    shift = floor.open_shifts.get(visit.table)
    where = {"table": visit.table, "shift": shift.pk if shift else None}
    return InboxItem(key=visit.pk, patron=visit.patron.person, **where, **more)


class WatchedPatron(PatronAlert):
    name, title = "watched-patron", gettext_lazy("A watched patron is playing")
    roles = (Role.SUPERVISOR, Role.MANAGER, Role.SURVEILLANCE)
    told, is_urgent = roles, True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        visits = list(_playing())
        watches = watching.watches({visit.patron.person.pk for visit in visits})
        suspected = set(Finding.objects.filter(closed=None).values_list("patron", flat=True))
        for visit in visits:
            watch = watches.get(person := visit.patron.person.pk, watching.Watch())
            if watch.is_watched or person in suspected:
                facts = {"has_finding": person in suspected, "instruction": watch.note}
                yield _about(visit, floor, facts=facts, since=visit.opened)

    def sentence(self, item: InboxItem) -> str:
        message = (
            _("{card} has an open finding, and has sat down.")
            if item.facts["has_finding"]
            else _("{card} is watched, and has sat down.")
        )
        words = watching.instruction(item.facts["instruction"])
        told = " " + _("Instruction to the pit") + f": {words}" if words else ""
        return message.format(card=card_of(item)) + told


class PatronWin(PatronAlert):
    name, title = "patron-win", gettext_lazy("Large win by a patron")
    roles = (Role.MANAGER, Role.SUPERVISOR, Role.SURVEILLANCE)
    told, is_blind = (Role.SURVEILLANCE,), True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        for visit in _playing().filter(net__gt=0):
            if visit.net >= (threshold := floor.win_threshold(visit.table)):
                yield _about(visit, floor, amount=visit.net, facts={"threshold": threshold})

    def sentence(self, item: InboxItem) -> str:
        message = _("{card} has won {amount} or more in this visit.")
        return message.format(card=card_of(item), amount=money(item.facts["threshold"]))


class OpenCashCase(Kind):
    name, title = "cash-case", gettext_lazy("Cash case")
    roles = (Role.COMPLIANCE, Role.MANAGER, Role.SUPERVISOR, Role.AUDITOR)
    action = gettext_lazy("Open the cash cases")

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        """Yield each with no table, since a cash case is the whole house's."""
        for case, total in cases.with_totals(cases.WITH_PATRONS.filter(closed=None)):
            yield InboxItem(
                key=str(case.pk),
                patron_id=case.patron_id,
                amount=total,
                facts={"direction": case.direction, "table": case.table},
                since=House.current().start_of(case.gaming_day),
            )

    def sentence(self, item: InboxItem) -> str:
        message = _("{whose}, {day}: “{direction}” has reached the threshold.")
        return message.format(
            whose=card_of(item) or item.facts["table"],
            day=shown(House.current().gaming_day(item.since)),
            direction=documents.DIRECTIONS[item.facts["direction"]],
        )

    def url(self, item: InboxItem) -> str:
        return reverse("cash-cases")


def item_sections(item: InboxItem, reader: Staff) -> Iterator[Section]:
    """Yield the patrons who are at the item's table now, the largest winner first."""
    if not (item.table and reader.holds(*watching.WATCHERS)):
        return
    is_open = Shift.objects.filter(pk=item.shift or 0, closed=None).exists()
    visits = list(_playing().filter(table=item.table).order_by("-net")) if is_open else []
    watches, rows = watching.watches({v.patron.person.pk for v in visits}), list[list[Cell]]()
    for visit in visits:
        watch = watches.get(visit.patron.person.pk, watching.Watch())
        rows.append(
            [
                documents.patron_cell(visit.patron, names=True),
                not_applicable() if visit.game else visit.rounds,
                not_applicable() if visit.game else written(visit.net, counts_trays(reader)),
                watching.instruction(watch.note) or _("Watched") * watch.is_watched,
            ]
        )
    if rows:
        events.record_look("seats", reader.pk)
    columns = _("Patron"), str(FIGURES["rounds"]), _("Patron's net"), _("Instruction to the pit")
    yield Section(_("Patrons at the table"), columns, rows, anchor="patrons")
