"""The words of a message. It says where and how much, and links to the page.

It leaves the house, so it has only a kind's title and never its sentence, which may name a patron.
"""

from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.inbox import routing
from audit.inbox.entries import Entry, entries, pressing_first
from audit.inbox.kinds import items_for, kinds_for, may_see
from audit.models import Channel, InboxItem, Message
from tables.models import House

IN_A_DIGEST = 30  # items


class Text(NamedTuple):
    title: str
    body: str


def text_of(message: Message) -> Text | None:
    """Return a message's words, or None if there is no longer anything to tell its person."""
    if message.reason == Message.DIGEST:
        return _digest(message)
    if message.item:
        return _about(message.item, message)
    title = _("A test message from Pitbook at {house}").format(house=House.current().name)
    return Text(title, _("This channel works.") + "\n" + _link(message.channel, reverse("inbox")))


def _about(item: InboxItem, message: Message) -> Text | None:
    staff = message.channel.staff
    if not may_see(staff, item) or (item.acknowledged and message.reason != Message.ASSIGNED):
        return None
    [entry] = entries([item], staff)
    remarks = {
        Message.ESCALATED: _("Nobody has acknowledged this."),
        Message.ASSIGNED: _("This has been assigned to you."),
    }
    remark = _("This is over now.") if item.closed else remarks.get(message.reason, "")
    lines = _line(entry), remark, _link(message.channel, entry.url)
    return Text(f"{entry.where}: {entry.kind.title}", "\n".join(filter(None, lines)))


def _digest(message: Message) -> Text | None:
    """List what is open, and what came and went since the last digest."""
    staff = message.channel.staff
    choices = routing.choices_of(staff)
    wanted = [
        kind.name
        for kind in kinds_for(staff)
        if routing.choice_of(staff, choices, kind) == routing.DIGEST
    ]
    passed = Q(closed__gte=message.covers_from, opened__gte=message.covers_from)
    items = items_for(staff).filter(Q(closed=None) | passed, kind__in=wanted)
    if not (count := items.count()):
        return None
    closed = _("Closed")
    lines = [
        f"{_line(entry)} ({closed})" if entry.item.closed else _line(entry)
        for entry in entries(pressing_first(items)[:IN_A_DIGEST], staff)
    ]
    if count > IN_A_DIGEST:
        lines.append(_("More items: {count}").format(count=count - IN_A_DIGEST))
    title = _("Your digest from Pitbook at {house}").format(house=House.current().name)
    return Text(title, "\n".join([*lines, _link(message.channel, reverse("inbox"))]))


def _line(entry: Entry) -> str:
    amount = f", {entry.money} {House.current().currency}" if entry.money else ""
    return f"{entry.where}: {entry.kind.title}{amount}"


def _link(channel: Channel, path: str) -> str:
    return channel.site.rstrip("/") + path
