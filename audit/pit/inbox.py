"""The items about tables that are open, or ought to be."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Max, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell, Link, Section, shown
from audit.inbox.public import Floor, Kind
from audit.models import DealerCall, InboxItem, Shift
from audit.pit.trays import levels
from tables.floor.hours import TO_COUNT, VenueTerms
from tables.floor.shifts.help import INCIDENTS
from tables.models import Device, House, Role, Staff, Table, Venue
from tables.wording.money import money

_IN_THE_PIT = (Role.SUPERVISOR, Role.MANAGER, Role.SURVEILLANCE, Role.AUDITOR)
_HELP_LASTS, _INCIDENTS_LOOKED_AT = timedelta(hours=12), timedelta(days=30)


def _tile(table: str) -> str:
    return f"{reverse('pit')}#table-{table}"


class AtTable(Kind):
    action, is_in_pit = gettext_lazy("See the table in the pit"), True

    def url(self, item: InboxItem) -> str:
        return _tile(item.table)


class TableLoss(AtTable):
    name, title = "table-loss", gettext_lazy("Large table loss")
    roles = (Role.MANAGER, Role.SUPERVISOR, Role.SURVEILLANCE)
    told = (Role.MANAGER, Role.SUPERVISOR)
    is_urgent = is_blind = is_in_reports = True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        found = levels(floor.open_shifts.values())
        for table, shift in floor.open_shifts.items():
            loss = -(found[table].result if table in found else shift.hand_win or 0)
            if loss >= (threshold := max(1, floor.loss_threshold(table))):
                facts = {"threshold": threshold}
                yield InboxItem(
                    key=str(shift.pk), table=table, shift=shift.pk, amount=loss, facts=facts
                )

    def sentence(self, item: InboxItem) -> str:
        message = _("The table has lost {amount} or more in this shift.")
        return message.format(amount=money(item.facts["threshold"]))


class LowTray(AtTable):
    """A tray that needs a fill. The item's amount is that fill, rounded for everyone."""

    name, title = "low-tray", gettext_lazy("The tray needs a fill")
    roles, told = (Role.SUPERVISOR, Role.MANAGER, Role.CASHIER), (Role.SUPERVISOR,)
    action, is_urgent, is_in_reports = gettext_lazy("See the tray"), True, True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        for table, level in levels(floor.open_shifts.values()).items():
            if level.full and level.expected < (low := floor.tray_threshold(table, level.full)):
                key = floor.key_in(self.name, level.shift.pk, level.tray.fills)
                fill = level.fill_to(low)
                yield InboxItem(key=key, table=table, shift=level.shift.pk, amount=fill)

    def sentence(self, item: InboxItem) -> str:
        message = _("The tray is running low. A fill of {amount} would restore it.")
        return message.format(amount=money(item.amount or 0))

    def url(self, item: InboxItem) -> str:
        return reverse("tray", args=[item.shift])


class Help(AtTable):
    name, title = "help", gettext_lazy("The dealer calls for help")
    roles, told = (Role.SUPERVISOR, Role.MANAGER, Role.SURVEILLANCE), (Role.SUPERVISOR,)
    is_urgent = ends_when_acknowledged = True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        """Yield each table's first call since someone last answered one there."""
        since = floor.now - _HELP_LASTS
        lately = InboxItem.objects.filter(kind=self.name, closed__gt=since)
        answered = dict(lately.values_list("table").annotate(Max("acknowledged")))
        first: dict[str, DealerCall] = {}
        for call in DealerCall.objects.filter(is_waiting=True, time__gt=since).order_by("time"):
            if call.time > (answered.get(call.table) or since):
                first.setdefault(call.table, call)
        return map(_item_of, first.values())

    def sentence(self, item: InboxItem) -> str:
        message = _("Go to the table, and acknowledge this to say so.")
        return f"{message} {_lateness(item)}".strip()


class Incident(AtTable):
    name, title = "incident", gettext_lazy("Incident")
    roles = (Role.SUPERVISOR, Role.MANAGER, Role.COMPLIANCE, Role.SURVEILLANCE)
    told, ends_when_acknowledged = (Role.SUPERVISOR,), True
    advice = gettext_lazy("Note what was done. Acknowledging it closes it.")

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        """Yield each incident until someone has acknowledged it."""
        since = floor.now - _INCIDENTS_LOOKED_AT
        done = InboxItem.objects.filter(kind=self.name, closed__gt=since).exclude(acknowledged=None)
        known = Q(time__gt=since) | Q(pk__in=list(floor.open_items(self.name)))
        calls = DealerCall.objects.filter(known).exclude(about=DealerCall.HELP)
        return map(_item_of, calls.exclude(pk__in=done.values("key")))

    def sentence(self, item: InboxItem) -> str:
        about = item.facts["about"]
        return f"{INCIDENTS.get(about, about)}. {_lateness(item)}".strip()


def _item_of(call: DealerCall) -> InboxItem:
    facts = {"about": call.about}
    if call.tapped and call.time - call.tapped > timedelta(minutes=1):
        facts["tapped"] = call.tapped.isoformat()
    return InboxItem(key=call.pk, table=call.table, shift=call.shift, since=call.time, facts=facts)


def _lateness(item: InboxItem) -> str:
    if "tapped" not in item.facts:
        return ""
    tapped = shown(datetime.fromisoformat(item.facts["tapped"]))
    return _("By the tablet's clock, it was tapped at {time}.").format(time=tapped)


class SilentTable(AtTable):
    name, title = "silent-table", gettext_lazy("The table is silent")
    roles, told = (Role.SUPERVISOR, Role.MANAGER, Role.ADMIN), (Role.SUPERVISOR,)

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        """Yield each open table that has not been heard from, unless it never has been.

        A counted table needs no device, so it is silent only if one was in use in this shift.
        """
        devices = Device.objects.filter(revoked=False, last_seen__isnull=False)
        for table, heard in devices.values_list("table").annotate(Max("last_seen")).order_by():
            shift = floor.open_shifts.get(table)
            if shift and (heard > shift.opened or not shift.game):
                since = max(heard, shift.opened)
                if floor.now - since > floor.silent_after(table):
                    key = floor.key_in(self.name, shift.pk, int(since.timestamp()))
                    yield InboxItem(key=key, table=table, shift=shift.pk, since=since)

    def sentence(self, item: InboxItem) -> str:
        message = _("Its shift is open, but none of its devices has been heard from since {time}.")
        return message.format(time=shown(item.since))


class VenueNotOpen(Kind):
    name, title = "venue-not-open", gettext_lazy("The venue has not opened")
    roles, told, is_in_pit = (Role.MANAGER, Role.SUPERVISOR), (Role.MANAGER,), True

    def causes(self, floor: Floor) -> Iterator[InboxItem]:
        house, due = House.current(), floor.now - TO_COUNT
        day = house.gaming_day(due)
        lately = Shift.objects.filter(gaming_day__gte=day - timedelta(days=1))
        worked = lately.filter(closed__gte=house.start_of(day)).values_list("table", flat=True)
        real = [code for code, table in floor.tables.items() if not table.training]
        idle = {*floor.venues_of(*real)} - {*floor.venues_of(*floor.open_shifts, *worked)}
        for venue in Venue.objects.filter(pk__in=idle):
            terms = VenueTerms.of(venue)
            is_due = terms.is_open(due) and terms.is_open(floor.now) and terms.is_licensed(due)
            if terms.hours and is_due:
                yield InboxItem(key=f"{venue.pk}/{day}", venues=[venue.pk], since=due)

    def sentence(self, item: InboxItem) -> str:
        return _("Its opening hours have begun, and none of its tables has opened a shift.")


def item_sections(item: InboxItem, reader: Staff) -> Iterator[Section]:
    """Yield how the item's table stands, while its shift is open."""
    if not reader.holds(*_IN_THE_PIT):
        return
    for level in levels(Shift.objects.filter(pk=item.shift or 0)).values():
        table, shift = Table.objects.get(pk=item.table), level.shift
        facts: list[tuple[str, Cell]] = [
            (_("Table"), Link(table.code, _tile(table.code))),
            (_("Limits"), f"{money(table.min_bet)} \u2013 {money(table.max_bet)}"),
            *[(_("Camera"), table.camera)] * bool(table.camera),
            (_("Opened"), shift.opened),
        ]
        facts += level.facts(reader)
        yield Section(_("The table"), (), facts, anchor="table")
