"""One pass over a stretch of a stream: its chain, its segments, its carries and its rounds."""

from collections.abc import Callable, Sequence
from itertools import chain as one_after_another

from audit.integrity.verifying.carries import CarryCheck
from audit.integrity.verifying.round_rows import RoundRowCheck
from audit.integrity.verifying.stretches import Stretch
from audit.models import Segment
from audit.rounds.public import Replayer
from tables.floor import states
from tables.floor.fold import Damaged
from tables.models import HOUSE_STREAM, Event
from tables.records.envelope import Head, Record
from tables.trail import chain, reader
from tables.trail.chain import Fault

_TICK = 2000  # events between two reports of progress
_WHOLE = Stretch()


def first_fault(
    stream: str,
    replay: bool,
    progress: Callable[[int], object],
    round_rows: RoundRowCheck | None = None,
    stretch: Stretch = _WHOLE,
    watchers: Sequence[Callable[[Record], object]] = (),
) -> Fault | None:
    """Check a stretch of a stream, and return its first fault. Only a whole stream is replayed.

    Each watcher is called with every sound event.
    """
    try:
        checks = _Checks(stream, stretch, replay)
    except (Damaged, states.NoSuchTable):
        return Fault(stream, stretch.first, "the events before it cannot be played")
    seq, (start, end) = stretch.first - 1, stretch.bounds
    rows = one_after_another(
        reader.rows(stream, start, end), reader.rows(stream, end + 1, page=100)
    )
    for row, record, fault in chain.walk(rows, _head_before(stream, stretch.first)):
        if fault or record is None:
            return fault or Fault(stream, row.seq, "it cannot be read")
        seq = row.seq
        if round_rows:
            round_rows.take(record)
        if seq > end:  # read on only until the stretch's last round can no longer be corrected
            if not (round_rows and round_rows.wants_more):
                return None
            continue
        if fault := checks.fault_in(record, row.hash):
            return fault
        for watcher in watchers:
            watcher(record)
        if seq % _TICK == 0:
            progress(_TICK)
    progress(seq % _TICK)
    if not seq:
        return Fault(stream, 1, "the whole stream is missing")
    if Segment.objects.filter(stream=stream, last_seq__gt=seq).exists():
        return Fault(stream, seq + 1, "it was sealed, but the stream now ends before it")
    return None


def _head_before(stream: str, first: int) -> Head:
    found = Event.objects.filter(stream=stream, seq=first - 1, seq__gt=0).values_list("hash")
    return Head(first - 1, *(bytes(digest) for (digest,) in found))


class _Checks:
    def __init__(self, stream: str, stretch: Stretch, replay: bool) -> None:
        self.replayer, self.carries = Replayer() if replay else None, None
        if stream != HOUSE_STREAM:
            before = states.at(stream, stretch.first - 1) if stretch.first > 1 else None
            self.carries = CarryCheck(before)
        sealed, start = Segment.objects.filter(stream=stream), stretch.bounds[0]
        earlier = sealed.filter(last_seq__lt=start).order_by("-last_seq")
        self.follows = earlier.values_list("last_seq", flat=True).first() or 0
        own = sealed.filter(last_seq__gte=start).order_by("last_seq")
        self.segments = own.values_list("first_seq", "last_seq", "subject", "last_hash").iterator()
        self.segment = next(self.segments, None)

    def fault_in(self, record: Record, digest: bytes) -> Fault | None:
        stream, seq = record.stream, record.seq
        if self.replayer:
            self.replayer.take(record)
            if self.replayer.current and self.replayer.current.mismatch:
                return Fault(stream, seq, f"round {record.subject} does not replay as it was paid")
        if self.carries and (cause := self.carries.take(record, digest)):
            return Fault(stream, seq, cause)
        if self.segment:
            first, last, subject, sealed = self.segment
            if first != self.follows + 1 or subject != record.subject:
                return Fault(stream, seq, "the segment that sealed it is missing or altered")
            if seq == last:
                if bytes(sealed) != digest:
                    return Fault(
                        stream, first, f"it, or one up to {last}, was rewritten after sealing"
                    )
                self.segment, self.follows = next(self.segments, None), last
        return None
