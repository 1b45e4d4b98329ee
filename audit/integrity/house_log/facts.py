"""A house event's payload in words, with what it changed marked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.core.exceptions import FieldDoesNotExist
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from audit.core.people import People
from audit.disputes.public import DISPUTE_PREFIX
from audit.integrity.house_log.search import person_in
from audit.models import Dispute, Shift
from audit.shifts.public import shift_subject
from tables.floor.house.descriptions import PolicySaved, RowSaved, RuleSetSaved
from tables.models import Role, RuleSet, Staff, policy
from tables.records.envelope import Data, Record
from tables.records.payloads import KINDS, NOTE_FIELDS
from tables.wording.messages import together
from tables.wording.money import money


class Fact(NamedTuple):
    label: str
    now: str
    was: str | None = None  # only if this event changed it


class Subjects:
    """The people, rule sets, shifts and disputes that some events are about."""

    def __init__(self, records: Sequence[Record]) -> None:
        numbers = set(filter(None, map(_number_in, records)))
        self._staff = Staff.objects.in_bulk(set(filter(None, map(person_in, records))))
        self._tables = dict(Shift.objects.filter(pk__in=numbers).values_list("pk", "table"))
        self._rounds = dict(Dispute.objects.filter(pk__in=numbers).values_list("pk", "round"))

    def of(self, record: Record) -> list[Fact]:
        if person := self._staff.get(person_in(record)):
            return [Fact(_("Person"), str(person))]
        if record.kind == RuleSetSaved.kind:
            return [Fact(_label(RuleSet, "name"), record.entry["after"]["name"])]
        number = _number_in(record)
        if record.subject == shift_subject(number):
            label, place = _("Shift"), self._tables.get(number)
        elif record.subject == f"{DISPUTE_PREFIX}{number}":
            label, place = _("Dispute"), self._rounds.get(number)
        else:
            return []
        return [Fact(label, f"{number} ({place})" if place else str(number))]


def _number_in(record: Record) -> int:
    number = (record.subject or "").rpartition("-")[2]
    return int(number) if number.isdecimal() and len(number) < 19 else 0


def of(record: Record, people: People) -> list[Fact]:
    kind = KINDS.get(record.kind)
    if kind and issubclass(kind, RowSaved):
        return list(_of_row(record, kind.model))
    text, left_out = people.text, ("id", "staff") if person_in(record) else ()
    return [
        Fact(_label(None, name), text(value) if name in NOTE_FIELDS else _value(name, value))
        for name, value in record.entry.items()
        if name not in left_out
    ]


def _of_row(record: Record, model: type[Model]) -> Iterator[Fact]:
    before, after = _before(record), dict(_flat(record.entry["after"]))
    earlier = dict(_flat(before or {}))
    for name in after | earlier:
        was, now = (_shown(record, name, each.get(name)) for each in (earlier, after))
        yield Fact(_label(model, name), now, was if before and was != now else None)


def _before(record: Record) -> Data | None:
    """Return what a saved row was before. For a rule set that is its previous version."""
    before: Data | None = record.entry["before"]
    if record.kind != RuleSetSaved.kind:
        return before
    name, version = record.entry["after"]["name"], record.entry["after"]["version"] - 1
    earlier = RuleSet.objects.filter(name=name, version=version).first()
    return {"name": name, "version": version, "rules": earlier.data} if earlier else None


def _flat(facts: Data) -> Iterator[tuple[str, object]]:
    for name, value in facts.items():
        yield from _flat(value or {}) if name in ("rule_set", "rules") else [(name, value)]


def _label(model: type[Model] | None, name: str) -> str:
    with suppress(FieldDoesNotExist, AttributeError):
        if model:
            return str(capfirst(model._meta.get_field(name).verbose_name))  # type: ignore[union-attr]
    words = name.replace("_", " ").capitalize()
    return _(words)  # many a stored name is also a word on some page


def _shown(record: Record, name: str, value: object) -> str:
    if record.kind == PolicySaved.kind and name in policy.AMOUNTS and value is not None:
        return money(int(str(value)))
    return _value(name, value)


def _value(name: str, value: object) -> str:
    match value:
        case None | [] | "":
            return "-"
        case bool():
            return _("Yes") if value else _("No")
        case list():
            return together(_value(name, each) for each in value)
        case dict():
            # Sorted, because PostgreSQL does not keep the order of a rule set's keys.
            return together(f"{key} {_value(name, value[key])}" for key in sorted(value))
        case str() if name == "roles" and value in Role.values:
            return str(Role(value).label)
    return str(value)
