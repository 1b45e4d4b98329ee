"""Which events are exceptions, and how a list of them reads."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

import msgspec
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.core.people import note_text
from audit.rounds.public import round_link
from audit.shifts import venues
from audit.shifts.stored import ExceptionLine
from tables.blackjack.worth import worth
from tables.floor.approvals import ActRefused
from tables.floor.kinds import TablePayload
from tables.floor.mistakes.disagreements import ForecastDisagreed
from tables.floor.mistakes.round_changes import RoundChange
from tables.floor.play.rounds import LimitsWaived
from tables.floor.snapshots import TableSetUp
from tables.models import Note, Staff
from tables.records import payloads
from tables.records.envelope import Data, Record
from tables.records.rounds import RecordedRound
from tables.records.rule_sets import StoredRuleSet
from tables.wording.labels import EXCEPTIONS, FIGURES, OUTSIDE
from tables.wording.money import from_stored, stored, text_money

_LEFT_OUT = ("taps", "chips")  # too long for a report


class SetupChange(msgspec.Struct, omit_defaults=True):
    """What the reports keep of a change of set-up: the new rules and limits, or each change."""

    rules: str = ""
    min_bet: str = ""
    max_bet: str = ""
    changes: list[str] = []

    def sentence(self) -> str:
        if not self.rules:
            return ", ".join(self.changes)
        return f"{self.rules}, {text_money(self.min_bet)} \u2013 {text_money(self.max_bet)}"


def of(record: Record) -> list[Data]:
    """Return the exception that an event is as a list of one, or else an empty list."""
    payload = TablePayload.of(record)
    type = payload.exception(record)
    if type is None:
        return []
    entry = {name: value for name, value in record.entry.items() if name not in _LEFT_OUT}
    if isinstance(payload, TableSetUp):
        change = SetupChange(payload.game or _rules_name(payload), payload.min_bet, payload.max_bet)
        entry = payloads.encoded(change)
    line = ExceptionLine(
        seq=record.seq,
        time=record.when,
        table=record.stream,
        round=record.subject,
        type=type,
        kind=record.kind,
        entry=entry,
        by=record.by,
        approver=None if isinstance(payload, ActRefused) else record.approver,
        reason=record.reason,
        worth=_worth(payload),
    )
    return [payloads.encoded(line)]


def _rules_name(setup: TableSetUp) -> str:
    rules = payloads.decoded(setup.rule_set, StoredRuleSet)
    return f"{rules.name} v{rules.version}"


def _worth(payload: TablePayload) -> str | None:
    if isinstance(payload, ForecastDisagreed):
        return stored(sum(each.difference for each in payload.seats))
    if isinstance(payload, LimitsWaived):
        return stored(sum(from_stored(bet.amount) for bet in payload.bets))
    if not isinstance(payload, RoundChange) or payload.worth is None:
        return None
    return stored(sum(payload.worth_by_seat().values()))


def weigh(exceptions: Sequence[Data], dealt: RecordedRound) -> None:
    """Give a finished round's whole worth to the last of its corrections and rulings."""
    if not dealt.drafts:
        return
    own = [e for e in exceptions if e["round"] == dealt.id and e["entry"].get("by_round")]
    for line in own[:-1]:
        del line["worth"]
    if own:
        own[-1]["worth"] = stored(sum(worth(dealt.drafts, dealt.round).values()))


def describe(kind: str, entry: Data) -> str:
    """Return an event's sentence, from the whole event or from what a report kept of it."""
    if kind == TableSetUp.kind and "rule_set" not in entry:
        return payloads.decoded(entry, SetupChange).sentence()
    if kind == venues.OUTSIDE:
        return str(OUTSIDE[entry["cause"]])
    return payloads.describe(kind, entry)


def exception_section(exceptions: Sequence[Data]) -> Section:
    staff = Staff.objects.in_bulk({e[who] for e in exceptions for who in ("by", "approver")})
    notes = Note.objects.in_bulk({each["reason"] for each in exceptions})
    rows: list[list[Cell]] = [
        [
            datetime.fromisoformat(each["time"]),
            round_link(each["round"]) or each["table"],
            str(EXCEPTIONS.get(each["type"], each["type"])),
            describe(each["kind"], each["entry"]),
            note_text(notes.get(each["reason"])) if each["reason"] else "",
            str(staff.get(each["by"], "")),
            str(staff.get(each["approver"], "")),
            Decimal(each["worth"]) if each.get("worth") else "",
        ]
        for each in exceptions
    ]
    columns = _("Time"), _("Where"), _("Kind"), _("What"), _("Reason"), _("By"), _("Approved by")
    message = _("Worth is the money that corrections and rulings could have moved, either way.")
    if any(each["entry"].get("by_round") for each in exceptions):
        message += " " + _("A round's worth stands on the last of them.")
    note = message if any(each.get("worth") for each in exceptions) else ""
    return Section(_("Exceptions"), (*columns, str(FIGURES["worth"])), rows, note=note)
