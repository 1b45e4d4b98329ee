"""A patron's dated notes, their watch flag and the instruction to the pit, as events tell them.

Each belongs to the row that it was made on. So a merge lifts no flag, and its undo gives each back.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from audit.core.people import note_text
from audit.core.subjects import about_any
from audit.patrons.events import PatronNoted, WatchSet
from tables.errors import Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import Note, Patron, Role
from tables.records.envelope import Record
from tables.trail import writer

WATCHERS = (Role.SUPERVISOR, Role.MANAGER, Role.SURVEILLANCE, Role.COMPLIANCE)


class Watch(NamedTuple):
    is_watched: bool = False
    note: str | None = None  # the digest of the instruction
    seq: int = 0  # of the last event that changed it


def instruction(digest: str | None) -> str:
    return note_text(Note.objects.filter(pk=digest).first()) if digest else ""


def _last_set(people: Collection[int]) -> dict[int, list[tuple[int, WatchSet]]]:
    """Return, for each person, the last event of each of their rows with its seq, in order."""
    rows = Patron.objects.filter(Q(pk__in=people) | Q(merged_into__in=people))
    whose = {id: into or id for id, into in rows.values_list("pk", "merged_into")}
    records = {record.subject: record for record in about_any(f"watch-{id}" for id in whose)}
    found = defaultdict(list)
    for record in sorted(records.values(), key=lambda record: record.seq):
        event = WatchSet.of(record)
        found[whose[event.patron_id]].append((record.seq, event))
    return found


def watches(people: Collection[int]) -> dict[int, Watch]:
    """Return the watch on each of these people who has ever had one."""
    return {
        person: Watch(
            any(event.watched for _seq, event in own),
            next((event.note for _seq, event in reversed(own) if event.note), None),
            own[-1][0],
        )
        for person, own in _last_set(people).items()
    }


def watch_on(person: Patron) -> Watch:
    return watches([person.pk]).get(person.pk, Watch())


@transaction.atomic
def set_watch(
    person: Patron, is_watched: bool, words: str, sender: Sender, seen: int | None = None
) -> None:
    """Set the flag and the instruction. An instruction sets the flag, or the pit would miss it.

    `seen` is the seq of the watch that a form was drawn with.
    """
    writer.lock_house()
    watch, is_watched = watch_on(person), is_watched or bool(words)
    if (watch.is_watched, instruction(watch.note)) == (is_watched, words):
        return
    if seen is not None and seen != watch.seq:
        raise Refusal("changed", "Someone else has just changed this. Open the page again.")
    for _seq, event in _last_set([person.pk])[person.pk]:
        if event.watched and event.patron_id != person.pk:
            lifted = WatchSet(event.patron_id, watched=False)
            book.enter_at_house(lifted, sender._replace(key=None), f"watch-{event.patron_id}")
    new = WatchSet(person.pk, is_watched, Note.keep(words) if words else None)
    book.enter_at_house(new, sender, f"watch-{person.pk}")


@transaction.atomic
def add_note(person: Patron, text: str, sender: Sender) -> None:
    book.enter_at_house(PatronNoted(person.pk, Note.keep(text)), sender, f"notes-{person.pk}")


def notes_on(person: Patron) -> list[Record]:
    """Return the events of a person's notes, the newest first."""
    return about_any(f"notes-{id}" for id in person.ids)[::-1]
