"""Who is sent which item, and when. Each message becomes a row, which `delivery` sends."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from audit.inbox.floor import Floor
from audit.inbox.kinds import KINDS, Kind, may_see, urgent_kinds
from audit.models import Channel, InboxItem, Message, MessageChoices
from tables.models import House, Staff

AT_ONCE, DIGEST, NEVER = "at-once", "digest", "never"
_ESCALATES_FOR = timedelta(hours=12)  # so that a new channel is not sent last week's items


class Recipient(NamedTuple):
    staff: Staff
    choices: MessageChoices
    channels: list[Channel]

    def wants(self, kind: Kind) -> str:
        return choice_of(self.staff, self.choices, kind)

    def messages(self, reason: str, item: InboxItem) -> list[Message]:
        return [Message(channel=channel, reason=reason, item=item) for channel in self.channels]


def choices_of(staff: Staff) -> MessageChoices:
    return MessageChoices.objects.filter(pk=staff.pk).first() or MessageChoices(staff=staff)


def choice_of(staff: Staff, choices: MessageChoices, kind: Kind) -> str:
    return str(choices.kinds.get(kind.name, usual_choice(staff, kind)))


def usual_choice(staff: Staff, kind: Kind) -> str:
    return AT_ONCE if staff.holds(*kind.told) else DIGEST


def _recipients() -> list[Recipient]:
    channels = defaultdict(list)
    working = Channel.objects.filter(is_active=True, staff__is_active=True).defer("address")
    for channel in working.select_related("staff"):
        channels[channel.staff].append(channel)
    chosen = MessageChoices.objects.in_bulk([staff.pk for staff in channels])
    return [
        Recipient(staff, chosen.get(staff.pk) or MessageChoices(), own)
        for staff, own in channels.items()
    ]


def announce(kind: Kind, items: Iterable[InboxItem]) -> None:
    """Queue new items for everyone who may see them and wants them at once."""
    eager = [each for each in _recipients() if each.wants(kind) == AT_ONCE]
    Message.objects.bulk_create(
        message
        for item in items
        for each in eager
        if may_see(each.staff, item)
        for message in each.messages(Message.NEW, item)
    )


def tell_owner(item: InboxItem) -> None:
    for each in _recipients():
        if each.staff.pk == item.owner_id:
            Message.objects.bulk_create(each.messages(Message.ASSIGNED, item))


def escalate(floor: Floor) -> None:
    """Send each urgent item that has waited too long to one more person."""
    waiting = InboxItem.objects.filter(
        kind__in=urgent_kinds(),
        closed=None,
        acknowledged=None,
        opened__gt=floor.now - _ESCALATES_FOR,
    )
    for item in waiting:
        if floor.now - (item.escalated or item.opened) >= floor.escalates_after(item):
            with transaction.atomic():
                InboxItem.objects.filter(pk=item.pk).update(escalated=floor.now)
                if person := _next_person(item):
                    Message.objects.bulk_create(person.messages(Message.ESCALATED, item))


def _next_person(item: InboxItem) -> Recipient | None:
    """Return who has not been told yet: by the kind's order of roles, and the venue's own first."""
    kind, earlier = KINDS[item.kind], item.messages.filter(created__gte=item.opened)
    told = set(earlier.values_list("channel__staff", flat=True))
    others = [
        each
        for each in _recipients()
        if each.staff.pk not in told and may_see(each.staff, item) and each.wants(kind) != NEVER
    ]

    def place(each: Recipient) -> tuple[int, bool, int]:
        role = min(n for n, role in enumerate(kind.roles) if each.staff.holds(role))
        return role, not each.staff.venues, each.staff.pk

    return min(others, key=place, default=None)


def queue_digests(now: datetime) -> None:
    """Queue a digest on each channel whose person's hour has come since its last one."""
    for each in _recipients():
        hour = House.current().last_showed(each.choices.digest_at, now)
        for channel in (channel for channel in each.channels if channel.digested < hour):
            with transaction.atomic():
                Channel.objects.filter(pk=channel.pk).update(digested=now)
                channel.messages.create(reason=Message.DIGEST, covers_from=channel.digested)


@transaction.atomic
def queue_test(channel: Channel) -> None:
    """Queue a test message, and have a failing channel tried again at once."""
    channel.messages.get_or_create(reason=Message.TEST, sent=None)
    Channel.objects.filter(pk=channel.pk).update(rests_until=timezone.now())
