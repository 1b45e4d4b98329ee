"""All that is held on a person, as one file for them."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.forms import model_to_dict

from audit.core import indexing
from audit.core.documents.download import File
from audit.core.people import note_digests
from audit.core.subjects import about_any
from audit.disputes.public import Case
from audit.inbox.events import subject as item_subject
from audit.models import CashCase, Dispute, Finding, InboxItem, Loan, Payment, Round, Stake, Visit
from audit.patrons import events
from audit.patrons.rating import Rating, Terms
from tables.models import HOUSE_STREAM, Event, House, Note, Patron, Staff, StaffToken
from tables.models.matching import as_words
from tables.records.envelope import Data, Record, decode
from tables.trail import reader
from tables.wording.money import stored

Person = Patron | Staff
# The subjects of a patron's events, before their id.
_SUBJECTS = ("patron", "credit", "cage", "seen", "notes", "watch")
_AMOUNTS = ("amount", "owed", "first_bet", "wagered", "net", "credit_limit", "loss_limit")


def _spellings(texts: set[str]) -> Iterator[str]:
    """Yield each as whole words, and a full name in the genitive too, as in Åsa Öbergs kort."""
    for words in map(as_words, texts):
        yield words
        if " " in words.strip():
            yield f"{words.rstrip()}s "


class Mentions:
    """The words that a text about a person would call them by, and nobody else."""

    def __init__(self, person: Person) -> None:
        patrons, staff, words = Patron.objects.all(), Staff.objects.all(), {person.name}
        if isinstance(person, Staff):
            staff = staff.exclude(pk=person.pk)
        else:
            for row in patrons.filter(pk__in=person.ids):
                words |= {row.card, *row.former_cards, row.name, row.document}
            patrons = patrons.exclude(pk__in=person.ids)
        # A few digits could as well be an amount.
        self._own = {own for own in _spellings(words) if not re.fullmatch(r"\s*\d{,5} ", own)}
        self._rest = patrons.values_list("card", "name", "document"), staff.values_list("name")

    @cached_property
    def _others(self) -> list[str]:
        """The other people's words that have theirs in them. It reads the whole register."""
        others = _spellings({text for rows in self._rest for row in rows for text in row})
        return [text for text in others if self._has_own(text)]

    def _has_own(self, words: str) -> bool:
        return any(own in words for own in self._own)

    def are_in(self, text: str) -> bool:
        """Return whether the text names them. Someone else's Anna Berg is not their Berg."""
        if not self._has_own(words := as_words(text)):
            return False
        for other in sorted(self._others, key=len, reverse=True):
            while other in words:
                words = words.replace(other, "  ")
        return self._has_own(words)


def disputes(person: Person) -> list[Case]:
    """Return the disputes about a patron's seats, or about a dealer's rounds."""
    if isinstance(person, Staff):
        dealt = Round.objects.filter(dealers__contains=[person.pk])
        return Case.on_rounds(
            Dispute.objects.filter(round__in=dealt).values_list("round", flat=True)
        )
    stakes = Stake.objects.filter(visit__patron__in=person.ids)
    seats = set(
        stakes.filter(round__in=Dispute.objects.values("round")).values_list("round", "seat")
    )
    cases = Case.on_rounds({round for round, _seat in seats})
    return [case for case in cases if (case.round, case.seat) in seats]


def findings(person: Person) -> QuerySet[Finding]:
    own = Q(dealer=person.pk) if isinstance(person, Staff) else Q(patron__in=person.ids)
    return Finding.objects.filter(own).order_by("id")


def notes(person: Person, among: Iterable[str] | None = None) -> QuerySet[Note]:
    """Return the notes that name them, and those of their page, findings, disputes and cases.

    Every note is read, unless `among` gives the digests of some.
    """
    every = Note.objects.all() if among is None else Note.objects.filter(pk__in=among)
    mentions, texts = Mentions(person), every.values_list("pk", "text").iterator()
    found = Q(pk__in=[digest for digest, text in texts if mentions.are_in(text)])
    found &= ~Q(pk__in=CashCase.objects.values("reference"))  # that is its own patron's record
    found |= Q(pk__in=findings(person).values("note"))
    if isinstance(person, Patron):
        found |= Q(pk__in=note_digests(r for case in disputes(person) for r in case.records))
        found |= Q(pk__in=CashCase.objects.filter(patron__in=person.ids).values("reference"))
        found |= Q(pk__in=note_digests(_remarks_on(person)))
    passing = [f"finding-{id}-passed" for id in findings(person).values_list("pk", flat=True)]
    return every.filter(found | Q(pk__in=note_digests(about_any(passing))))


def _remarks_on(patron: Patron) -> list[Record]:
    """Return the notes and instructions on a patron's page, and the steps on items about them."""
    items = InboxItem.objects.filter(patron__in=patron.ids).values_list("pk", flat=True)
    own = (f"{about}-{id}" for id in patron.ids for about in ("notes", "watch"))
    return about_any([*own, *map(item_subject, items)])


def file(person: Person, by: int | None) -> File:
    indexing.catch_up(30)
    held = _of_patron(person) if isinstance(person, Patron) else _of_staff(person)
    held["disputes"] = [case.number for case in disputes(person)]
    held["findings"] = list(findings(person).values("id", "kind", "odds", "raised", "closed"))
    held["notes"] = list(notes(person).values_list("text", flat=True))
    held["currency"] = House.current().currency
    content = json.dumps(held, default=_as_text, indent=2, ensure_ascii=False).encode()
    if isinstance(person, Patron):
        events.record_look("export", by, person.pk)
    return File(content, f"{person._meta.model_name}-{person.pk}.json", "application/json")


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _of_patron(patron: Patron) -> Data:
    ids, terms = patron.ids, Terms()
    visits = Visit.objects.filter(patron__in=ids).order_by("opened")
    stakes = Stake.objects.filter(visit__in=visits).order_by("visit__opened", "id")
    about = [r for id in ids for s in _SUBJECTS for r in reader.about(HOUSE_STREAM, f"{s}-{id}")]
    rows: dict[str, Iterable[Any]] = {
        "details": Patron.objects.filter(pk__in=ids).values(),
        "rounds": stakes.values("round", "seat", "spot", "first_bet", "wagered", "net"),
        "payments": Payment.objects.filter(patron__in=ids).values("time", "kind", "amount"),
        "markers": Loan.objects.filter(patron__in=ids).values("number", "issued", "amount", "owed"),
    }
    return {name: [_in_currency(row) for row in found] for name, found in rows.items()} | {
        "visits": [
            {"table": v.table, "opened": v.opened, **Rating.of([v], terms)._asdict()}
            for v in visits
        ],
        "events": [_event(record) for record in sorted(about, key=lambda record: record.seq)],
    }


def _in_currency(row: Data) -> Data:
    return row | {name: stored(row[name]) for name in _AMOUNTS if row.get(name) is not None}


def _of_staff(staff: Staff) -> Data:
    bodies = (
        Event.objects.filter(stream=HOUSE_STREAM).order_by("seq").values_list("body", flat=True)
    )
    records = (decode(bytes(body)) for body in bodies.iterator())
    dealt = Round.objects.filter(dealers__contains=[staff.pk]).order_by("began")
    return {
        "details": model_to_dict(staff, exclude=["password"]),
        "tokens": list(StaffToken.objects.filter(staff=staff).values("name", "revoked")),
        "channels": list(staff.channels.values("service", "is_active")),
        "rounds": list(dealt.values_list("id", flat=True)),
        "events": [_event(record) for record in records if _concerns(record, staff.pk)],
    }


def _concerns(record: Record, staff: int) -> bool:
    own = record.entry.get("id") if record.kind in ("staff", "staff-details") else None
    return staff in (record.by, record.approver, record.entry.get("staff"), own)


def _event(record: Record) -> Data:
    return {"time": record.time, "kind": record.kind, "by": record.by, **record.entry}
