"""The template library `pit`: what the back office adds to the pit screen's tiles."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django import template

from audit.inbox.public import Entry, entries, items_for, kinds_for, pressing_first
from audit.models import Shift
from audit.pit.inbox import TableLoss
from audit.pit.trays import levels
from tables.models import Staff, Venue

register = template.Library()


@dataclass
class AtTable:
    win: tuple[str, str] | None = None  # its name and its amount
    drop: str = ""
    tray: str = ""
    percent: int = 0
    entries: list[Entry] = field(default_factory=list)

    @property
    def is_pressing(self) -> bool:
        return any(each.is_pressing for each in self.entries)

    @property
    def is_losing(self) -> bool:
        return any(each.item.kind == TableLoss.name for each in self.entries)


class PitFloor(NamedTuple):
    tables: dict[str, AtTable]
    pressing: list[Entry]  # what is urgent or has no tile, until someone acknowledges it


@register.simple_tag
def pit_floor(reader: Staff, venue: Venue | None) -> PitFloor:
    tables = defaultdict[str, AtTable](AtTable)
    for code, level in levels(Shift.objects.filter(reader.scope.by(), closed=None)).items():
        tables[code].win, tables[code].drop = (
            level.win_in_words(reader),
            level.drop_in_words(reader),
        )
        if level.full:
            tables[code].tray, tables[code].percent = level.in_words(reader), level.percent
    kinds = [kind.name for kind in kinds_for(reader) if kind.is_in_pit]
    items = items_for(reader).filter(kind__in=kinds, closed=None)
    items = items.filter(venues__contains=[venue.pk]) if venue else items
    listed = entries(pressing_first(items)[:500], reader)
    for entry in listed:
        tables[entry.item.table].entries.append(entry)
    waiting = (each for each in listed if not each.item.acknowledged)
    return PitFloor(dict(tables), [e for e in waiting if e.is_pressing or not e.item.table][:20])


@register.filter
def at(tables: dict[str, AtTable], code: str) -> AtTable:
    return tables.get(code) or AtTable()
