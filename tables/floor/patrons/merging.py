"""Merging two patrons who are one person, and undoing a merge."""

from collections.abc import Collection
from copy import copy
from itertools import pairwise

from django.db import transaction
from django.utils import timezone

from tables.errors import Phrase, Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.patrons.register import PatronMerged, PatronSaved, PatronUnmerged, subject
from tables.models import HOUSE_STREAM, Patron
from tables.models.matching import as_words
from tables.models.patron import EXCLUSION, LIMITS, document_key
from tables.records.envelope import Record
from tables.trail import reader, writer

_FILLED_IN = ("name", "description", "document")
_SAFEGUARDS = (*((name,) for name in LIMITS), EXCLUSION)  # the columns that go together
_MERGING = (PatronMerged.kind, PatronUnmerged.kind)  # each follows a save of its own


def warning(gone: Patron, kept: Patron) -> Phrase | None:
    """Return a question to confirm if their names or documents differ, or else None."""
    names = {as_words(each.name) for each in (gone, kept) if each.name}
    documents = {document_key(each.document, "") for each in (gone, kept)} - {""}
    if len(names) < 2 and len(documents) < 2:
        return None
    one, other = (
        f"{each.card} ({', '.join(filter(None, (each.name, each.document)))})"
        for each in (gone, kept)
    )
    return Phrase(
        "These look like two people: {one} and {other}. Are they really one person?",
        one=one,
        other=other,
    )


@transaction.atomic
def merge(card: str, into: str, sender: Sender, *, confirmed: bool = False) -> Patron:
    """Make both cards lead to the second patron, who keeps the stricter of each safeguard."""
    writer.lock_house()
    gone, kept = register.holder_of(card).person, register.holder_of(into).person
    if gone == kept:
        raise Refusal("same-patron", "Those two are one patron already.")
    if (asked := warning(gone, kept)) and not confirmed:
        raise Refusal("different-people", asked.template, **asked.values)
    before = copy(kept)
    _copy_stricter(kept, gone, (*_FILLED_IN, *LIMITS, *EXCLUSION))
    register.save(kept, Sender(sender.staff))
    changes = {
        name: [getattr(before, name), getattr(kept, name)]
        for names in _SAFEGUARDS
        for name in names
        if any(getattr(before, each) != getattr(kept, each) for each in names)
    }
    Patron.objects.filter(pk=gone.pk).update(before_merge=changes)
    Patron.objects.filter(pk__in=gone.ids).update(merged_into=kept)
    book.enter_at_house(PatronMerged(gone.pk, kept.pk), sender, subject(kept.pk))
    return kept


def _copy_stricter(patron: Patron, other: Patron, columns: Collection[str]) -> None:
    """Give a patron the details that they lack and the stricter safeguards, in these columns."""
    for name in set(_FILLED_IN).intersection(columns):
        setattr(patron, name, getattr(patron, name) or getattr(other, name))
    for name in set(LIMITS).intersection(columns):
        limits = [limit for each in (other, patron) if (limit := getattr(each, name)) is not None]
        setattr(patron, name, min(limits, default=None))
    now = timezone.now()
    if set(EXCLUSION).isdisjoint(columns) or not other.has_exclusion(now):
        return
    if patron.has_exclusion(now):  # then it spans both
        firsts = other.excluded_from, patron.excluded_from
        lasts = other.excluded_until, patron.excluded_until
        patron.excluded_from = None if None in firsts else min(filter(None, firsts))
        patron.excluded_until = None if None in lasts else max(filter(None, lasts))
    else:
        for name in EXCLUSION:
            setattr(patron, name, getattr(other, name))


def merges_of(person: Patron) -> dict[int, Record]:
    """Return the merge of each row that now leads to this person, by its id, the earliest first."""
    ids = person.ids
    records = (each for id in ids for each in reader.about(HOUSE_STREAM, subject(id)))
    merges: dict[int, Record] = {}
    for record in sorted(records, key=lambda record: record.seq):
        if record.kind == PatronMerged.kind:
            merges.pop(gone := PatronMerged.of(record).patron_id, None)
            merges[gone] = record
    return {id: record for id, record in merges.items() if id in ids[1:]}


@transaction.atomic
def unmerge(card: str, sender: Sender, *, may_exclude: bool) -> Patron:
    """Make a merged card a patron of its own again, with the play that it had before the merge.

    `may_exclude` says whether whoever asks may change an exclusion, which this could lift.
    """
    writer.lock_house()
    gone = register.holder_of(card)
    if (kept := gone.merged_into) is None:
        raise Refusal("not-merged", "That patron is not merged into another.")
    merges = merges_of(kept)
    parents = {id: PatronMerged.of(record).into for id, record in merges.items()}
    if parents[gone.pk] != kept.pk:
        first = Patron.objects.get(pk=parents[gone.pk]).card
        raise Refusal("merged-again", "Undo the merge of {card} first.", card=first)
    if kept.has_exclusion(timezone.now()) and not may_exclude:
        raise Refusal(
            "excluded", "They are excluded, so a manager or compliance officer has to undo this."
        )
    leaving = [gone.pk]
    for id in reversed(parents):  # each came to its parent before that was merged in turn
        leaving += [id] * (parents[id] in leaving)
    merged = merges[gone.pk].seq
    by_merge, by_hand = _changed(kept, merged)
    restored = _restore(kept, gone, by_merge)
    for later in Patron.objects.filter(pk__in=[id for id in merges if merges[id].seq > merged]):
        _copy_stricter(kept, later, restored)
    # Nobody can say which of the two a later safeguard was meant for, so both have it.
    _copy_stricter(gone, kept, by_hand.difference(_FILLED_IN))
    kept.document_keys = [key for key in kept.document_keys if key not in gone.document_keys]
    gone.merged_into, gone.before_merge = None, {}
    for row in (gone, kept):
        register.save(row, Sender(sender.staff))
    Patron.objects.filter(pk__in=leaving[1:]).update(merged_into=gone)
    book.enter_at_house(PatronUnmerged(gone.pk, kept.pk), sender, subject(kept.pk))
    return gone


def _changed(kept: Patron, merged: int) -> tuple[set[str], set[str]]:
    """Return the columns that the merge with this seq changed, and those changed by hand since."""
    by_merge, by_hand = set[str](), set[str]()
    for record, after in pairwise([*reader.about(HOUSE_STREAM, subject(kept.pk)), None]):
        if record is None or record.kind != PatronSaved.kind:
            continue
        if after and after.seq == merged:
            by_merge.update(PatronSaved.of(record).changed)
        elif record.seq > merged and (after is None or after.kind not in _MERGING):
            by_hand.update(PatronSaved.of(record).changed)
    return by_merge, by_hand


def _restore(kept: Patron, gone: Patron, by_merge: set[str]) -> set[str]:
    """Put back what the merge changed and nobody has changed since. Return those columns."""
    changes = {name: ("", getattr(gone, name)) for name in by_merge.intersection(_FILLED_IN)}
    for name, values in gone.before_merge.items():
        column = Patron._meta.get_field(name)
        was, became = map(column.to_python, values)  # type: ignore[union-attr]
        changes[name] = was, became
    restored: set[str] = set()
    for names in (*((name,) for name in _FILLED_IN), *_SAFEGUARDS):
        if all(name in changes and getattr(kept, name) == changes[name][1] for name in names):
            restored.update(names)
    for name in restored:
        setattr(kept, name, changes[name][0])
    return restored
