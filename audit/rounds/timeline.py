"""A round's events as an auditor reads them."""

import json
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from audit.core.people import People
from audit.rounds.history import as_history
from audit.rounds.stored import StoredRound
from tables.blackjack import story
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import DECISIONS
from tables.blackjack.money import format_amount
from tables.floor.hiding import fit_to_show
from tables.floor.play.shoes import Source
from tables.models import House
from tables.records.envelope import Record, moment_of
from tables.records.payloads import decoded, describe
from tables.records.rounds import STEP_KINDS, RecordedRound, StoredPayout
from tables.wording.money import signed_text
from tables.wording.steps import in_words, owner, place


class TimelineLine(NamedTuple):
    seq: int
    kind: str
    time: datetime
    device_time: datetime | None
    whose: str
    what: str
    replaced: list[str]  # the entries that it took out
    remarks: list[str]
    by: str
    device: str
    dealt: RecordedRound | None
    struck: bool  # a later correction took it out


def timeline_of(stored: StoredRound) -> list[TimelineLine]:
    records = fit_to_show(stored.records)
    people = People(records)
    steps = {r.step: r for r in records if r.kind in STEP_KINDS}
    removed_by: dict[int | None, Record] = {}
    removed: dict[int, list[Record]] = {}
    for record, before, after in zip(
        records[1:], stored.after_each, stored.after_each[1:], strict=False
    ):
        if before and after:
            gone = [mark for mark in before.round.marks if mark not in after.round.marks]
            removed_by |= dict.fromkeys(gone, record)
            removed[record.seq] = [steps[mark] for mark in gone if mark in steps]

    def line(record: Record, dealt: RecordedRound | None) -> TimelineLine:
        remover = removed_by.get(record.step) if record.kind in STEP_KINDS else None
        remarks = _remarks(record, removed.get(record.seq, []), people)
        if remover:
            remarks.append(_("Taken out by event {seq}.").format(seq=remover.seq))
        return TimelineLine(
            record.seq,
            record.kind,
            record.moment,
            datetime.fromisoformat(record.device_time) if record.device_time else None,
            _whose(record, dealt),
            describe(record.kind, record.entry),
            [describe(each.kind, each.entry) for each in removed.get(record.seq, [])],
            remarks,
            people.name(record.by),
            people.device(record.device),
            dealt,
            remover is not None,
        )

    return list(map(line, records, stored.after_each))


def _whose(record: Record, dealt: RecordedRound | None) -> str:
    if dealt is None or record.kind not in STEP_KINDS:
        return ""
    for line in story.lines(dealt.round):
        is_play = isinstance(line.entry, Card) or line.entry.name in DECISIONS
        if line.mark == record.step and is_play:
            return owner(line)
    return ""


def _remarks(record: Record, removed: list[Record], people: People) -> list[str]:
    remarks = []
    if removed:
        was = ", ".join(f"{describe(r.kind, r.entry)} ({r.seq})" for r in removed)
        remarks.append(_("In place of: {entries}.").format(entries=was))
    source = decoded(record.entry, Source)
    if source.typed:
        remarks.append(_("Typed at a reader's table."))
    elif source.raw:
        remarks.append(_("Read as {code}.").format(code=source.raw))
    if record.approver:
        remarks.append(_("Approved by {name}.").format(name=people.name(record.approver)))
    if record.alone:
        remarks.append(_("Done alone, with no second person."))
    if record.happened:
        arrived = House.current().minute_of(moment_of(record.time))
        remarks.append(_("It reached the server at {time}.").format(time=arrived))
    if record.reason:
        remarks.append(_("Reason: {text}").format(text=people.text(record.reason)))
    for paid, message in (
        (record.taken_back, _("Taken back, seat {seat}: {net}")),
        (record.paid, _("Seat {seat}: {net}")),
    ):
        remarks += [
            message.format(seat=place(line.seat, line.spot), net=signed_text(line.net))
            for line in StoredPayout.listed(paid)
        ]
    return remarks


def hand_history(stored: StoredRound) -> str | None:
    """Return a finished round as a line for `pitbook replay`, with its corrections."""
    dealt, posted = stored.replay.dealt, stored.replay.posted
    if dealt is None or posted is None or dealt.is_open:
        return None
    nets = {s: format_amount(net, posted.rules.decimals) for s, net in dealt.round.nets().items()}
    return json.dumps(
        as_history(stored.first, stored.records, posted.data["rules"]) | {"net": nets}
    )


def cards(dealt: RecordedRound) -> list[tuple[int, str]]:
    """Return each card that a what-if may change, with its position and whose it was."""
    return [
        (line.position, f"{owner(line)}: {in_words(line.card)}")
        for line in story.lines(dealt.round)
        if line.card and line.card is not FACE_DOWN
    ]
