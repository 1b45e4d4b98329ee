"""The menu that a person sees, and the venue that is named beside it."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple
from urllib.parse import urlencode

from django.db import connection, models
from django.http import HttpRequest
from django.utils.translation import gettext as _

from audit.core.shell.declarations import Entry, Group, declared
from audit.core.shell.links import access_at, may_open
from tables.models import Venue
from tables.pages.base import staff_of
from tables.wording.messages import together

_PERIOD = ("first", "last", "venue", "table")


class Item(NamedTuple):
    label: str
    url: str
    is_current: bool
    number: int | None


class Menu(NamedTuple):
    bar: list[Item]
    groups: list[tuple[str, list[Item]]]
    here: Entry | None  # the entry whose own page this is
    parent: Entry | None  # or else the one that it lies under
    venue: str


def menu_for(request: HttpRequest) -> Menu:
    entries = [each for each in _entries() if may_open(request, each.url)]
    unused = _without_rows([each.once_there_is for each in entries if each.once_there_is])
    current = max(entries, key=lambda each: _shared(each, request.path), default=None)
    current = current if current and _shared(current, request.path) else None
    shown = [each for each in entries if each.once_there_is not in unused]
    groups = {
        group: [_item(request, each, each is current) for each in own]
        for group, own in groupby(shown, lambda each: each.group)
    }
    return Menu(
        groups.pop(Group.BAR, []),
        [(str(group.label), items) for group, items in groups.items()],
        current if current and current.url == request.path else None,
        current if current and current.url != request.path else None,
        _venue(request),
    )


@cache
def _entries() -> list[Entry]:
    return sorted(chain(*declared("MENU")), key=lambda each: (each.group, each.order))


def _without_rows(needed: Sequence[type[models.Model]]) -> set[type[models.Model]]:
    """Return those of these models that have no rows, with one query."""
    if not needed:
        return set()
    tables = (connection.ops.quote_name(model._meta.db_table) for model in needed)
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f"EXISTS (SELECT FROM {each})" for each in tables))
        return {model for model, any in zip(needed, cursor.fetchone(), strict=True) if not any}


def _shared(entry: Entry, path: str) -> int:
    """Return how much of the path is the address of an entry, or of one of its other pages."""
    return max((len(url) for url in (entry.url, *entry.also) if path.startswith(url)), default=0)


def _item(request: HttpRequest, entry: Entry, is_current: bool) -> Item:
    count = entry.count(staff_of(request)) if entry.count else None
    return Item(str(entry.label), _with_period(request, entry.url), is_current, count)


def _with_period(request: HttpRequest, url: str) -> str:
    """Carry the days and the tables that were chosen from one report to the next."""
    access = access_at(url) if "first" in request.GET else None
    if not (access and access.takes and set(access.takes).issuperset(_PERIOD)):
        return url
    kept = {name: value for name in _PERIOD if (value := request.GET.get(name))}
    return f"{url}?{urlencode(kept)}" if kept else url


def _venue(request: HttpRequest) -> str:
    """Name the venue that the page is narrowed to, or else the user's own."""
    own = staff_of(request).venues
    venues = Venue.objects.filter(pk__in=own) if own else Venue.objects.all()
    names = {str(id): name for id, name in venues.values_list("pk", "name")}
    if chosen := names.get(request.GET.get("venue", "")):
        return chosen
    return together(names.values()) if own else _("All venues") * bool(names)
