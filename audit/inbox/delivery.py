"""Sending the messages that wait. One is marked only once it has gone, so a crash may repeat it."""

import logging
from datetime import datetime, timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils import timezone, translation

from audit.inbox import addresses, messages
from audit.models import Channel, Message
from tables.trail import locks

logger = logging.getLogger(__name__)

DEAD_AFTER = 3  # failures in a row
_AT_A_TIME = 20  # messages on one channel
_FIRST_REST, _LONGEST_REST = timedelta(seconds=3), timedelta(minutes=5)
_TRIED_FOR, _KEPT = timedelta(days=1), timedelta(days=90)


def channels_due() -> QuerySet[Channel]:
    """Return the channels that have a message to send now, those that work first."""
    waiting = Message.objects.filter(sent=None).values("channel")
    ready = Channel.objects.filter(is_active=True, rests_until__lte=timezone.now())
    return ready.filter(pk__in=waiting, staff__is_active=True).order_by("failures", "pk")


def send_all() -> None:
    """Send what waits, passing over any channel that another job is busy with."""
    for id in channels_due().values_list("pk", flat=True):
        with locks.alone(f"channel {id}") as ours:
            if ours and (channel := channels_due().filter(pk=id).first()):
                _send_on(channel)


def _send_on(channel: Channel) -> None:
    row = Channel.objects.filter(pk=channel.pk, version=channel.version)
    # One at a time, since another job that queues one meanwhile passes this channel over.
    for message in islice(iter(channel.messages.filter(sent=None).first, None), _AT_A_TIME):
        with translation.override(channel.staff.language or "en"):
            text = messages.text_of(message)
        if text is None:
            message.delete()
        elif addresses.send(channel.address, text):
            Message.objects.filter(pk=message.pk).update(sent=timezone.now())
            row.update(failures=0, failing_since=None)
            channel.failures, channel.failing_since = 0, None
        else:
            logger.warning("Message channel %s (%s) took no message.", channel.pk, channel.service)
            now, rest = timezone.now(), _FIRST_REST * 2 ** min(channel.failures, 10)
            row.update(
                failures=channel.failures + 1,
                failing_since=channel.failing_since or now,
                rests_until=now + min(rest, _LONGEST_REST),
            )
            return


def tidy(now: datetime) -> None:
    Message.objects.filter(sent=None, created__lt=now - _TRIED_FOR).delete()
    Message.objects.filter(created__lt=now - _KEPT).delete()
