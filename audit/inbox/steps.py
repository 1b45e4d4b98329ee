"""Acknowledging, assigning and noting an item. Each commits with its event."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from audit.core.people import People
from audit.core.visible_staff import staff_at
from audit.inbox import events, routing
from audit.inbox.kinds import KINDS, may_see
from audit.models import InboxItem, Message
from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import HOUSE_STREAM, Note, Staff
from tables.records.envelope import Record
from tables.trail import reader, writer


@transaction.atomic
def acknowledge(item: InboxItem, sender: Sender) -> None:
    """Say that someone has an item in hand. It becomes theirs, unless it has an owner."""
    _lock(item)
    if item.acknowledged:
        return
    item.acknowledged = _record(events.ItemAcknowledged(*_named(item)), sender).moment
    item.owner_id = item.owner_id or sender.staff
    if KINDS[item.kind].ends_when_acknowledged:
        item.closed = item.closed or item.acknowledged
    item.save(update_fields=["acknowledged", "owner", "closed"])


@transaction.atomic
def assign(item: InboxItem, owner: int | None, by: Staff, sender: Sender) -> None:
    _lock(item)
    if item.owner_id == owner:
        return
    if item.closed:
        raise Refusal("item-closed", "That item has closed.")
    if owner and owner not in [each.pk for each in possible_owners(item, by)]:
        raise Refusal("not-theirs", "That person's roles or venues do not let them see this item.")
    _record(events.ItemAssigned(*_named(item), owner), sender)
    item.owner_id = owner
    item.save(update_fields=["owner"])
    if owner != by.pk:
        routing.tell_owner(item)


@transaction.atomic
def note(item: InboxItem, text: str, sender: Sender) -> None:
    _record(events.ItemNoted(*_named(item), Note.keep(text)), sender)


def possible_owners(item: InboxItem, by: Staff) -> list[Staff]:
    colleagues = staff_at(by.scope).filter(roles__overlap=list(KINDS[item.kind].roles))
    return [each for each in colleagues if may_see(each, item)]


def _lock(item: InboxItem) -> None:
    writer.lock_house()
    item.refresh_from_db(from_queryset=InboxItem.objects.select_for_update())


def _named(item: InboxItem) -> tuple[int, str]:
    return item.pk, f"{item.kind} {item.key}"


def _record(step: events.ItemPayload, sender: Sender) -> Record:
    return book.enter_at_house(step, sender, events.subject(step.item))


class HistoryLine(NamedTuple):
    time: datetime
    by: str
    what: str
    note: str = ""


def history(item: InboxItem) -> list[HistoryLine]:
    """Return what people have done with an item and who has been sent it, the oldest first."""
    records = reader.about(HOUSE_STREAM, events.subject(item.pk))
    people, lines = People(records), []
    for record in records:
        time, by = record.moment, people.name(record.by)
        match events.ItemPayload.of(record):
            case events.ItemNoted(note=digest):
                lines.append(HistoryLine(time, by, _("Note"), people.text(digest)))
            case events.ItemAssigned(staff=owner):
                name = Staff.objects.get(pk=owner) if owner else _("Nobody")
                lines.append(HistoryLine(time, by, _("Assigned to {name}").format(name=name)))
            case _:
                lines.append(HistoryLine(time, by, _("Acknowledged")))
    for each in Message.objects.filter(item=item).select_related("channel__staff"):
        if each.sent:
            lines.append(HistoryLine(each.sent, "", _("Sent to {name}").format(name=each.channel)))
    return sorted(lines)
