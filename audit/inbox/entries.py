"""Items as one person reads them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from babel.dates import format_timedelta
from django.db.models import Case, Q, QuerySet, When
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from audit.inbox.blind import counts_trays, roughly, written
from audit.inbox.kinds import KINDS, Kind, urgent_kinds
from audit.models import InboxItem
from tables.models import House, Staff, Venue
from tables.wording.messages import isolated


class Entry(NamedTuple):
    item: InboxItem
    reader: Staff
    venue: Venue | None

    @property
    def kind(self) -> Kind:
        return KINDS[self.item.kind]

    @property
    def text(self) -> str:
        return isolated(self.kind.sentence(self.item))

    @property
    def where(self) -> str:
        """Its table and venue, or the house's name if it has neither."""
        parts = self.item.table, self.venue.name if self.venue else ""
        return " · ".join(filter(None, parts)) or House.current().name

    @property
    def is_rough(self) -> bool:
        return self.kind.is_blind and counts_trays(self.reader)

    @property
    def amount(self) -> int | None:
        amount = self.item.amount
        return roughly(amount) if amount and self.is_rough else amount

    @property
    def money(self) -> str:
        return "" if self.amount is None else written(self.amount, self.is_rough)

    @property
    def age(self) -> str:
        age = max(timezone.now() - self.item.since, timedelta(minutes=1))
        return format_timedelta(age, "minute", 2, format="short", locale=get_language() or "en")

    @property
    def owner(self) -> str:
        """Whoever has it, or else the role whose job it is."""
        return str(self.item.owner or self.kind.roles[0].label)

    @property
    def is_pressing(self) -> bool:
        return self.kind.is_urgent and not (self.item.acknowledged or self.item.closed)

    @property
    def waits_for_acknowledgement(self) -> bool:
        """Whether acknowledging it is the first thing to do."""
        return self.is_pressing or (self.kind.ends_when_acknowledged and not self.item.closed)

    @property
    def url(self) -> str:
        return reverse("inbox-item", args=[self.item.pk])

    @property
    def action_url(self) -> str:
        return self.kind.url(self.item)


def with_people(items: QuerySet[InboxItem]) -> QuerySet[InboxItem]:
    return items.select_related("owner", "patron__merged_into")


def pressing_first(items: QuerySet[InboxItem]) -> QuerySet[InboxItem]:
    """Order items: the urgent, then the rest, then those that someone has taken up."""
    taken_up, urgent = Q(acknowledged__isnull=False), Q(kind__in=urgent_kinds())
    rank = Case(When(taken_up, then=2), When(urgent, then=0), default=1)
    return with_people(items).order_by(rank, "-since", "pk")


def entries(items: Iterable[InboxItem], reader: Staff) -> list[Entry]:
    listed = list(items)
    venues = Venue.objects.in_bulk({each.venues[0] for each in listed if len(each.venues) == 1})
    return [
        Entry(each, reader, venues.get(each.venues[0]) if len(each.venues) == 1 else None)
        for each in listed
    ]
