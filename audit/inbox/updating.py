"""Bringing the inbox up to date: an item opens for each new cause, and closes when that has gone.

Nothing here depends on having seen a change, so a crash or a missed turn only delays an item.
"""

import logging
import time
from datetime import datetime, timedelta

from django.db import transaction

from audit.core import indexing
from audit.core.jobs.scheduled import Failed
from audit.inbox import routing
from audit.inbox.floor import Floor
from audit.inbox.kinds import KINDS, Kind
from audit.models import InboxItem
from tables.api.problems import DATABASE_AWAY
from tables.trail import reader

logger = logging.getLogger(__name__)

JOB = "inbox"
# A cause that comes back within this time has only wavered, and nobody is told of it again.
WAVERS = timedelta(hours=1)
_BEHIND = timedelta(minutes=1)
_DESCRIBED_BY = ("table", "shift", "patron_id", "amount", "facts", "venues")
# A kind with a great many causes rests for 20 times as long as it took, so the others stay prompt.
_SLOW, _REST = 0.5, 20
_resting_until: dict[str, float] = {}


def update(now: datetime) -> None:
    """Update every kind's items. Raise Failed afterwards if some kind could not be read."""
    heads = reader.heads()
    indexing.catch_up(2)
    floor, found, broken = Floor(now), {}, []
    with reader.one_snapshot():
        # Half-way through a rebuild, the search tables tell of a night that is long past.
        is_behind = indexing.is_behind(heads, now - _BEHIND)
        for name, kind in KINDS.items():
            began = time.monotonic()
            if (is_behind and kind.reads_search_tables) or began < _resting_until.get(name, 0):
                continue
            try:
                with transaction.atomic():
                    found[kind] = kind.present(floor), floor.open_items(name)
            except DATABASE_AWAY:
                raise
            except Exception:
                logger.exception("The inbox could not look for items of the kind %s.", name)
                broken.append(name)
            if (took := time.monotonic() - began) > _SLOW and not kind.is_urgent:
                _resting_until[name] = began + _REST * took
    for kind, (causes, items) in found.items():
        if causes or items:
            _apply(kind, causes, items, now)
    routing.escalate(floor)
    routing.queue_digests(now)
    if broken:
        raise Failed(f"These kinds of item are out of date: {', '.join(broken)}. The log says why.")


def _apply(kind: Kind, causes: list[InboxItem], items: dict[str, InboxItem], now: datetime) -> None:
    for cause in causes:
        if cause.key in items and _described(cause) != _described(items[cause.key]):
            InboxItem.objects.filter(pk=items[cause.key].pk).update(**_described(cause))
    if gone := items.keys() - {cause.key for cause in causes}:
        InboxItem.objects.filter(kind=kind.name, key__in=gone, closed=None).update(closed=now)
    if new := {cause.key: cause for cause in causes if cause.key not in items}:
        _open(kind, new, now)


def _described(item: InboxItem) -> dict[str, object]:
    return {column: getattr(item, column) for column in _DESCRIBED_BY}


@transaction.atomic
def _open(kind: Kind, causes: dict[str, InboxItem], now: datetime) -> None:
    """Open an item for each cause, or its closed one again. Its messages commit with it."""
    news = []
    for item in InboxItem.objects.filter(kind=kind.name, key__in=causes).select_for_update():
        cause = causes.pop(item.key)
        if item.closed is None or (kind.ends_when_acknowledged and item.acknowledged):
            continue
        if now - item.closed > WAVERS:
            item.since, item.opened = cause.since, now
            item.acknowledged = item.escalated = item.mailed = None
            news.append(item)
        for column, value in (_described(cause) | {"closed": None}).items():
            setattr(item, column, value)
        item.save()
    for cause in causes.values():
        cause.opened = now
    news += InboxItem.objects.bulk_create(list(causes.values()), batch_size=500)
    routing.announce(kind, news)
