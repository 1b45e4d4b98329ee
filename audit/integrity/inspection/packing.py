"""Making an inspector's bundle, a piece at a time."""

import hashlib
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import IO

import msgspec
from django.db.models import Max
from more_itertools import chunked

from audit.core import indexing
from audit.core.people import note_digests
from audit.core.period import Period
from audit.integrity.inspection.contents import (
    CHECKPOINT,
    CONTENTS,
    FORMAT,
    NOTES,
    ClosedMonth,
    Contents,
    Range,
)
from audit.integrity.seals import merkle
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal, Checkpoint, encoded
from audit.integrity.seals.tree import Tree
from audit.models import Report, Result, Segment, Shift
from audit.months.public import bridges_in
from audit.shifts.events import Explained
from audit.shifts.public import (
    people_in,
    reconcile,
    review_cause,
    review_subject,
    shift_document,
    shift_subject,
    shifts_due,
)
from tables.errors import Refusal
from tables.floor import hiding, job_requests, states
from tables.floor.review.queue import ActReviewed, Queue
from tables.floor.shifts.working import ShiftOpened
from tables.floor.snapshots import StateCarried
from tables.models import HOUSE_STREAM, Event, House, Note
from tables.records.envelope import decode, digest_of, to_json
from tables.trail import reader
from tables.wording.money import stored

LONGEST = 31  # days
TIMEOUT = 30  # seconds to wait for the sealer


def pack(period: Period, out: IO[bytes], progress: Callable[[float], object]) -> None:
    """Write the bundle to `out`. Raise a Refusal if those days are not complete yet."""
    shifts = _shifts(period)
    spans = {table: _span(table, own) for table, own in sorted(shifts.items())}
    spans = {
        HOUSE_STREAM: _span_of_house(period, [s for own in shifts.values() for s in own])
    } | spans
    folder = Folder.ours()
    note, checkpoint, ends = _once_sealed(
        folder, {stream: last for stream, (_, last) in spans.items()}
    )
    ranges = [_range(spans[stream][0], segment, checkpoint) for stream, segment in ends.items()]
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ThreadPoolExecutor(1) as typesetter,  # which works while the events are read
    ):
        packer = _Packer(archive)
        for done, each in enumerate(ranges):
            progress(done / len(ranges))
            pdfs = dict(_pdfs(shifts.get(each.stream, []), typesetter))
            packer.add(each.events, packer.events(each))
            if each.stream != HOUSE_STREAM:
                packer.add(each.reports, _reports(shifts[each.stream]))
                for name, pdf in pdfs.items():
                    packer.add(f"pdf/{name}", [pdf.result()], ending=b"")
                packer.add(f"reviews/{each.stream}.jsonl", _reviews(shifts[each.stream], each.last))
        packer.add(NOTES, _notes(packer.notes))
        for digest, rule_set in packer.rule_sets.items():
            packer.add(f"rules/{digest}.json", [msgspec.json.format(to_json(rule_set))])
        packer.add(CHECKPOINT, [note.encode().removesuffix(b"\n")])
        house, signer = House.current(), folder.signer()
        if signer is None:
            raise BadSeal("the signing key is missing")
        facts = (
            house.name,
            house.currency,
            house.decimals,
            house.time_zone,
            house.day_starts.isoformat(),
        )
        tables = None if period.scope.tables is None else list(period.scope.tables)
        asked = period.first, period.last, tables
        listed = Contents(FORMAT, *facts, *asked, encoded(checkpoint.root), ranges, packer.files)
        listed.closed_months = [
            ClosedMonth(f"{b.month:%Y-%m}", b.closed.as_text, b.brought.as_text, b.stands.as_text)
            for b in bridges_in(period)
        ]
        archive.writestr(CONTENTS, signer.sign(str(listed)))


def _shifts(period: Period) -> dict[str, list[int]]:
    """Return each table's shifts: the period's, and any that share a drop box with them."""
    if (period.last - period.first).days >= LONGEST:
        raise Refusal("too-long", "A bundle is for 31 gaming days at most.")
    indexing.catch_up()
    own = Shift.objects.filter(period.shifts).order_by("id")
    for shift in own.filter(closed=None):
        raise Refusal("shift-open", "Shift {shift} is still open.", shift=shift.pk)
    for id in shifts_due().filter(pk__in=own).values_list("id", flat=True):
        reconcile(id)
    boxes = Result.objects.filter(pk__in=own).values_list(
        "table", "shift", "report__figures__shared_drop__shifts"
    )
    tables: dict[str, set[int]] = defaultdict(set)
    for table, id, box in boxes:
        tables[table] |= set(box or [id])
    if not tables:
        raise Refusal("no-shifts", "There was no shift on those days.")
    return {table: sorted(ids) for table, ids in tables.items()}


def _span(table: str, shifts: list[int]) -> tuple[int, int]:
    """Return the seqs to pack: from the carry before the shifts to their last fact."""
    opened = Event.objects.get(stream=table, kind=ShiftOpened.kind, shift=shifts[0]).seq
    last = Result.objects.filter(pk__in=shifts).aggregate(last=Max("covered"))["last"]
    steps = Event.objects.filter(shift__in=shifts, kind=ActReviewed.kind)
    return reader.last_carry(table, opened), max([last, *steps.values_list("seq", flat=True)])


def _span_of_house(period: Period, shifts: list[int]) -> tuple[int, int]:
    events = Event.objects.filter(stream=HOUSE_STREAM)
    own = events.filter(subject__in=map(shift_subject, shifts)).values_list("seq", flat=True)
    within = events.filter(time__range=period.moments).values_list("seq", flat=True)
    seqs = [
        seq
        for each in (own, within)
        for order in ("seq", "-seq")
        for seq in each.order_by(order)[:1]
    ]
    return min(seqs), max(seqs)


def _once_sealed(
    folder: Folder, lasts: dict[str, int]
) -> tuple[str, Checkpoint, dict[str, Segment]]:
    """Wait for the seal. Return the checkpoint, and the segment with each stream's last event."""
    job_requests.request("audit.seal")
    for _ in range(4 * TIMEOUT):
        note = folder.latest_note()
        checkpoint = Checkpoint.open(note, folder.verifiers()) if note else Checkpoint("", 0, b"")
        sealed = Segment.objects.filter(index__lt=checkpoint.size).order_by("last_seq")
        ends = {
            s: end
            for s, last in lasts.items()
            if (end := sealed.filter(stream=s, last_seq__gte=last).first())
        }
        if len(ends) == len(lasts):
            return note, checkpoint, ends
        time.sleep(0.25)
    raise Refusal("unsealed", "This is not sealed yet. The first page says how the sealer is.")


def _range(first: int, end: Segment, checkpoint: Checkpoint) -> Range:
    stream, last = end.stream, end.last_seq
    if stream != HOUSE_STREAM and hiding.ended_at(states.current(stream), first - 1) < last:
        raise Refusal(
            "live-shoe",
            "It runs up to those shifts' last drop, amendment or review, and so into a shoe that "
            "is still in play at {table}. Try again after the shuffle.",
            table=stream,
        )
    proof = merkle.proof(end.index, checkpoint.size, Tree().node)
    return Range(stream, first, last, end.index, end.leaf.decode(), [*map(encoded, proof)])


class _Packer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.files: dict[str, str] = {}
        self.notes: set[str] = set()
        self.rule_sets: dict[str, object] = {}

    def add(self, name: str, lines: Iterable[bytes], ending: bytes = b"\n") -> None:
        """Add a file. Each piece of it is compressed while the next is read."""
        digest = hashlib.sha256()
        with (
            self.archive.open(name, "w", force_zip64=True) as member,
            ThreadPoolExecutor(1) as compressor,
        ):
            written = compressor.submit(member.write, b"")
            for some in chunked(lines, reader.PAGE):
                digest.update(piece := ending.join(some) + ending)
                written.result()
                written = compressor.submit(member.write, piece)
            written.result()
        self.files[name] = digest.hexdigest()

    def events(self, each: Range) -> Iterator[bytes]:
        """Yield a range's events, and collect the rule sets and notes that they name."""
        at_house = each.stream == HOUSE_STREAM
        for _, body, _ in reader.bodies(each.stream, each.first, each.last):
            if at_house or b'"reason":' in body or b'"kind":"carry"' in body:  # few need decoding
                record = decode(body)
                if record.kind == StateCarried.kind:
                    if rule_set := StateCarried.of(record).rule_set:
                        self.rule_sets[digest_of(rule_set["rules"])] = rule_set
                elif record.kind == Explained.kind or not at_house:
                    self.notes |= note_digests([record])
            yield body


def _reports(shifts: list[int]) -> Iterator[bytes]:
    """Yield every version of each shift's report, the newest last."""
    for shift in shifts:
        for report in Report.objects.filter(shift=shift).order_by("version"):
            yield to_json(
                {"version": report.version, "figures": report.figures, "rounds": report.rounds}
            )


def _pdfs(shifts: list[int], typesetter: Executor) -> Iterator[tuple[str, Future[bytes]]]:
    """Yield each shift's latest report for reading. Its list of rounds is in `reports/` alone."""
    from audit.core.documents.as_pdf import for_typst  # late, as in `download.rendered`
    from audit.core.documents.typesetting import typeset

    for report in Report.objects.filter(result__in=shifts).order_by("shift").iterator(20):
        document = shift_document(report, is_data=True, lists_rounds=False)
        yield f"{document.file_name}.pdf", typesetter.submit(typeset, for_typst(document))


def _reviews(shifts: list[int], last: int) -> Iterator[bytes]:
    """Yield each act that was up for review, in words, with the steps of its review."""
    for shift, queue in Queue.of_each(shifts).items():
        people = people_in(queue.items.values())
        for item in queue.items.values():
            record = item.record
            steps = [
                {"event": step.seq, "time": step.when, "by": people.name(step.by)}
                | {"step": act.step, "loss": act.loss, "text": people.text(step.reason)}
                for step in item.steps
                for act in [ActReviewed.of(step)]
                if step.seq <= last
            ]
            yield to_json(
                {
                    "shift": shift,
                    "event": record.seq,
                    "round": record.subject,
                    "by": people.name(record.by),
                    "why": review_cause(item),
                    "what": review_subject(item),
                    "worth": None if item.worth is None else stored(item.worth),
                    "steps": steps,
                }
            )


def _notes(digests: set[str]) -> Iterator[bytes]:
    for note in Note.objects.filter(pk__in=digests).order_by("pk"):
        yield to_json({"digest": note.digest, "salt": note.salt, "text": note.text})
