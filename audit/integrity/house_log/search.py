"""Finding house events by day, person, table and kind."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from audit.disputes.public import DISPUTE_PREFIX
from audit.models import Dispute, Shift
from audit.shifts.public import shift_subject
from tables.floor.house.descriptions import StaffSaved, TableSaved
from tables.floor.house.saving import StaffDetailsChanged
from tables.models import HOUSE_STREAM, Device, Event, House, Staff, Table
from tables.pages.fields import DayField
from tables.records.envelope import Data, Record, decode
from tables.trail import prepared

_ANY = gettext_lazy("Any")
_PAGE = 250  # events. A cursor would unpack the whole stream before it gave the first.
# Each step jumps to the next kind in the index, where DISTINCT would read every event.
_KINDS = f"""
    WITH RECURSIVE kinds (name) AS (
        SELECT min(kind) FROM tables_event WHERE stream = '{HOUSE_STREAM}'
        UNION ALL
        SELECT (SELECT min(kind) FROM tables_event WHERE stream = '{HOUSE_STREAM}' AND kind > name)
        FROM kinds WHERE name IS NOT NULL)
    SELECT name FROM kinds WHERE name IS NOT NULL"""


class HouseSearch(forms.Form):
    first = DayField(label=gettext_lazy("From"), required=False)
    last = DayField(label=gettext_lazy("Until"), required=False)
    person = forms.ModelChoiceField(
        Staff.objects.all(), label=gettext_lazy("By or about"), required=False, empty_label=_ANY
    )
    table = forms.ModelChoiceField(
        Table.objects.all(), label=gettext_lazy("Table"), required=False, empty_label=_ANY
    )
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), required=False)
    before = forms.IntegerField(required=False, max_value=2**53, widget=forms.HiddenInput)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        field: Any = self.fields["kind"]
        field.choices = [("", _ANY), *((kind, kind) for (kind,) in prepared.run(_KINDS, []))]

    def found(self) -> Iterator[tuple[int, Record]]:
        """Yield each matching event with its row's id, the newest first."""
        data, house = self.cleaned_data, House.current()
        wanted = {
            "kind": data["kind"],
            "seq__lt": data["before"],
            "time__gte": data["first"] and house.start_of(data["first"]),
            "time__lt": data["last"] and house.start_of(data["last"] + timedelta(days=1)),
        }
        events = Event.objects.filter(stream=HOUSE_STREAM, **{k: v for k, v in wanted.items() if v})
        at_table = _test_for(data["table"].code) if data["table"] else bool
        rest = newest = events.order_by("-seq").values_list("id", "seq", "body")
        while page := list(rest[:_PAGE]):
            for id, _seq, body in page:
                record = decode(bytes(body))
                is_theirs = not data["person"] or data["person"].pk in _people(record)
                if is_theirs and at_table(record):
                    yield id, record
            rest = newest.filter(seq__lt=page[-1][1])


def _parts(record: Record) -> Data:
    return record.entry | (record.entry.get("after") or {})


def person_in(record: Record) -> int | None:
    """Return the id of the member of staff whom an event is about, if any."""
    is_their_own = record.kind in (StaffSaved.kind, StaffDetailsChanged.kind)
    return _parts(record).get("id" if is_their_own else "staff")


def _people(record: Record) -> set[int | None]:
    return {record.by, record.approver, person_in(record)}


def _test_for(table: str) -> Callable[[Record], bool]:
    shifts = Shift.objects.filter(table=table).values_list("id", flat=True)
    disputes = Dispute.objects.filter(round__startswith=f"{table}-").values_list("id", flat=True)
    subjects = {
        *map(shift_subject, shifts),
        *(f"{DISPUTE_PREFIX}{number}" for number in disputes),
    }
    devices = set(Device.objects.filter(table=table).values_list("id", flat=True))

    def is_about_it(record: Record) -> bool:
        parts = _parts(record)
        named = parts.get("id" if record.kind == TableSaved.kind else "table")
        return (
            table in (named, parts.get("from"), str(parts.get("what")).partition("-")[0])
            or record.subject in subjects
            or parts.get("device") in devices
        )

    return is_about_it
