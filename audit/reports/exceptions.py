"""Which events are exceptions, and how a list of them reads."""

from collections.abc import Sequence
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.exports.document import Cell, Link, Section
from audit.people import note_text
from tables.floor import wording
from tables.models import Note, Staff
from tables.trail.records import Data, Record

TYPES = {
    "correction": gettext_lazy("Correction"),
    "void": gettext_lazy("Void"),
    "mispay": gettext_lazy("Mispay"),
    "ruling": gettext_lazy("Ruling"),
    "refusal": gettext_lazy("Refusal"),
    "typed": gettext_lazy("Typed card"),
    "reader": gettext_lazy("Reader's card"),
    "recount": gettext_lazy("Recount"),
    "amendment": gettext_lazy("Amendment"),
    "slip-void": gettext_lazy("Void slip"),
    "dispute-payment": gettext_lazy("Dispute payment"),
    "gap": gettext_lazy("Gap"),
    "setup": gettext_lazy("Rules or limits"),
}


def of(record: Record) -> list[Data]:
    """The exception that an event is, if it is one."""
    type = _type(record)
    if type is None:
        return []
    entry = {name: value for name, value in record.entry.items() if name not in ("taps", "chips")}
    if record.kind == "setup":
        rules = entry["rule_set"]
        entry = {"rules": f"{rules['name']} v{rules['version']}"} | {
            k: entry[k] for k in ("min_bet", "max_bet")
        }
    kept = {
        name: getattr(record, name) for name in ("seq", "time", "kind", "by", "approver", "reason")
    }
    kept["approver"] = None if type == "refusal" else record.approver
    return [kept | {"type": type, "table": record.stream, "round": record.subject, "entry": entry}]


def _type(record: Record) -> str | None:
    kind, entry = record.kind, record.entry
    if kind == "ruling":
        return next((word for word in ("void", "mispay") if entry["play"].startswith(word)), kind)
    if kind == "amendment" and entry["figure"] in ("opener", "closer", "count"):
        return "recount"
    if kind in TYPES:
        return kind
    if kind == "shift-open" and "was" in entry:
        return "recount"
    if kind in ("burn", "hold", "round") and record.approver:
        return "ruling"
    if kind == "fate" and entry["fate"] in ("burn", "misread"):
        return "reader"
    return "typed" if entry.get("typed") else None


def round_link(id: str | None) -> Cell:
    return Link(id, reverse("admin:audit_round_change", args=[id])) if id else ""


def section(exceptions: Sequence[Data]) -> Section:
    staff = Staff.objects.in_bulk({e[who] for e in exceptions for who in ("by", "approver")})
    notes = Note.objects.in_bulk({each["reason"] for each in exceptions})
    rows: list[list[Cell]] = [
        [
            datetime.fromisoformat(each["time"]),
            round_link(each["round"]) or each["table"],
            str(TYPES[each["type"]]),
            wording.describe(each["kind"], each["entry"]),
            note_text(notes.get(each["reason"])) if each["reason"] else "",
            str(staff.get(each["by"], "")),
            str(staff.get(each["approver"], "")),
        ]
        for each in exceptions
    ]
    columns = _("Time"), _("Where"), _("Kind"), _("What"), _("Reason"), _("By"), _("Approved by")
    return Section(_("Exceptions"), columns, rows)
