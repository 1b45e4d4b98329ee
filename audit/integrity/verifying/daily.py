"""The daily check: all that is new, and enough of the old that none goes unread for long.

It notes its place after each stretch, so it goes on from there if it is cut off. It never passes
a fault, which is therefore found again each day.
"""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from math import ceil
from typing import NamedTuple

from audit.integrity.seals.folder import Folder
from audit.integrity.seals.tree import Tree
from audit.integrity.verifying import rows, stretches, whole
from audit.integrity.verifying.named import NamedRows
from audit.integrity.verifying.seals import SealCheck
from audit.integrity.verifying.stretches import Stretch
from audit.models import Checked
from tables.records.envelope import Head
from tables.trail import reader

ROTATION = 30  # days


class _Series(NamedTuple):
    place: Checked
    end: int
    check: Callable[[Stretch], list[str]]


def faults(day: date) -> list[str]:
    return [*dict.fromkeys([*of_the_new(day), *of_the_old()])]


def of_the_new(day: date) -> Iterator[str]:
    with reader.one_snapshot():
        found = [*rows.of_set_up()]
    yield from found
    for place, end, check in _each_series():
        place.new = min(place.new, end)
        if place.day != day:
            # As much again as is new, or the rotation would chase an end that moves away.
            share = ceil(place.new / ROTATION) + end - place.new
            place.day, place.owed = day, min(place.new, max(share, stretches.LENGTH))
            place.save()
        for stretch in stretches.cut(place.new, end):
            if found := check(stretch):
                yield from found
                break
            place.new = min(stretch.last, end)
            place.save()


def of_the_old() -> Iterator[str]:
    for place, _end, check in _each_series():
        while place.owed > 0 and place.new > 0:
            start = place.old if place.old < place.new else 0
            stretch = Stretch(start + 1, min(place.new, start + min(place.owed, stretches.LENGTH)))
            if found := check(stretch):
                yield from found
                break
            place.old, place.owed = stretch.last, place.owed - (stretch.last - start)
            place.save()


def _each_series() -> Iterator[_Series]:
    seals, heads = SealCheck(Folder.ours(), (), ()), reader.heads()
    places = Checked.objects.in_bulk()
    for name in sorted(whole.stream_names(heads)):
        place = places.get(name) or Checked(name)
        yield _Series(place, heads.get(name, Head()).seq, partial(_of_stream, name))
    place = places.get(whole.SEALS) or Checked(whole.SEALS)
    yield _Series(place, Tree().size(), lambda stretch: whole.of_seals(seals, stretch).faults)


def _of_stream(name: str, stretch: Stretch) -> list[str]:
    named = NamedRows()
    found = whole.of_stream(name, stretch, watchers=[named.take]).faults
    with reader.one_snapshot():
        return found or [*named.faults()]
