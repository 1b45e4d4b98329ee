"""The names and texts behind the ids and digests in some events. Any may have been erased."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from tables.models import Device, Note, Staff
from tables.records.envelope import Record
from tables.records.payloads import NOTE_FIELDS


def note_digests(records: Iterable[Record]) -> set[str]:
    found = [d for r in records for d in (r.reason, *map(r.entry.get, NOTE_FIELDS))]
    return {digest for digest in found if isinstance(digest, str)}


class People:
    def __init__(self, records: Sequence[Record]) -> None:
        self._staff = Staff.objects.in_bulk({s for r in records for s in (r.by, r.approver)})
        self._devices = Device.objects.in_bulk({record.device for record in records})
        self._notes = Note.objects.in_bulk(note_digests(records))

    def name(self, staff: int | None) -> str:
        return str(self._staff.get(staff, f"#{staff}")) if staff else ""

    def device(self, device: int | None) -> str:
        row = self._devices.get(device)
        return f"{row.name} (#{device})" if row else ""

    def text(self, digest: str | None) -> str:
        return note_text(self._notes.get(digest)) if digest else ""


def note_text(note: Note | None) -> str:
    if note is None:
        return _("(erased)")
    return note.text if note.true_digest() == note.digest else _("(altered since it was written)")
