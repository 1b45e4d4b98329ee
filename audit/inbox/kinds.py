"""The base of every kind of item. A capability declares its own in its `inbox.py`."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from audit.inbox.floor import Floor
from audit.models import InboxItem
from tables.models import Role, Staff

KINDS: dict[str, "Kind"] = {}


class Kind:
    """A kind says what its causes are now. The inbox opens and closes items by the difference."""

    name: ClassVar[str]
    title: ClassVar[StrOrPromise]
    roles: ClassVar[tuple[Role, ...]]  # who sees it, in the order in which an urgent one goes on
    told: ClassVar[tuple[Role, ...]] = ()  # who is sent it at once, unless they choose otherwise
    action: ClassVar[StrOrPromise] = ""  # the words on the link to its `url`
    advice: ClassVar[StrOrPromise] = ""  # what to do about it, if its sentence does not say
    is_urgent: ClassVar[bool] = False
    is_blind: ClassVar[bool] = False  # its amount would help to work out what a tray should hold
    is_in_pit: ClassVar[bool] = False  # the pit screen shows it
    is_in_reports: ClassVar[bool] = False  # it is listed under "Needs attention"
    ends_when_acknowledged: ClassVar[bool] = False
    reads_search_tables: ClassVar[bool] = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "name" in vars(cls):
            if cls.name in KINDS:
                raise TypeError(f"There is a kind of item called {cls.name!r} already.")
            KINDS[cls.name] = cls()

    def causes(self, floor: Floor) -> Iterable[InboxItem]:
        """Return an unsaved item for each present cause, with a `key` that stays the same."""
        raise NotImplementedError

    def sentence(self, item: InboxItem) -> str:
        """Return what is wrong, for a page. No message has it, so it may give a card's number."""
        raise NotImplementedError

    def url(self, item: InboxItem) -> str:
        """Return the page where an item is dealt with, or nothing if there is none."""
        return ""

    def operators_mail(self, item: InboxItem) -> tuple[str, str] | None:
        """Return the subject and the text for "Mail alerts to", if an item is for them."""
        return None

    def present(self, floor: Floor) -> list[InboxItem]:
        """Return the causes, each once, with what they leave unsaid filled in."""
        items = {item.key: item for item in self.causes(floor)}
        for item in items.values():
            item.kind, item.since = self.name, item.since or floor.now
            item.venues = item.venues or floor.venues_of(item.table)
        return list(items.values())


def kinds_for(staff: Staff) -> list[Kind]:
    return [kind for kind in KINDS.values() if staff.holds(*kind.roles)]


def urgent_kinds() -> list[str]:
    return [name for name, kind in KINDS.items() if kind.is_urgent]


def items_for(staff: Staff) -> QuerySet[InboxItem]:
    """Return the items, open and closed, that someone's roles and venues let them see."""
    items = InboxItem.objects.filter(kind__in=[kind.name for kind in kinds_for(staff)])
    return items.filter(venues__overlap=staff.venues) if staff.venues else items


def may_see(staff: Staff, item: InboxItem) -> bool:
    is_there = not staff.venues or not set(staff.venues).isdisjoint(item.venues)
    return is_there and KINDS.get(item.kind) in kinds_for(staff)
