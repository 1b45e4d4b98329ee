"""One pass over a stream: its chain, the segments that seal it, its carries and its rounds."""

from collections.abc import Callable, Iterator

from audit.models import Segment
from audit.rounds.stored import Replayer
from audit.verifying.carries import CarryCheck
from audit.verifying.round_rows import RoundRowCheck
from tables.models import HOUSE_STREAM
from tables.records.envelope import Head, Link
from tables.trail import chain, reader
from tables.trail.chain import Fault

_TICK = 2000  # events between two reports of progress


def first_fault(
    stream: str,
    replay: bool,
    progress: Callable[[int], object],
    round_rows: RoundRowCheck | None = None,
) -> Fault | None:
    return next(_faults(stream, Replayer() if replay else None, progress, round_rows), None)


def _faults(
    stream: str,
    replayer: Replayer | None,
    progress: Callable[[int], object],
    round_rows: RoundRowCheck | None,
) -> Iterator[Fault]:
    carries = None if stream == HOUSE_STREAM else CarryCheck()
    sealed = Segment.objects.filter(stream=stream).order_by("last_seq")
    segments = sealed.values_list("first_seq", "last_seq", "subject", "last_hash").iterator()
    segment, follows, seq = next(segments, None), 0, 0
    for row, record, fault in chain.walk(reader.rows(stream), Head()):
        seq = row.seq
        if fault or record is None:
            yield fault or Fault(stream, seq, "it cannot be read")
            return
        if replayer:
            replayer.take(record)
            if replayer.current and replayer.current.mismatch:
                yield Fault(stream, seq, f"round {record.subject} does not replay as it was paid")
        if carries and (cause := carries.take(Link(record, row.body, row.hash))):
            yield Fault(stream, seq, cause)
        if round_rows:
            round_rows.take(record)
        if segment:
            first, last, subject, digest = segment
            if first != follows + 1 or subject != row.subject:
                yield Fault(stream, seq, "the segment that sealed it is missing or altered")
            if seq == last:
                if bytes(digest) != row.hash:
                    yield Fault(
                        stream, first, f"it, or one up to {last}, was rewritten after sealing"
                    )
                segment, follows = next(segments, None), last
        if seq % _TICK == 0:
            progress(_TICK)
    progress(seq % _TICK)
    if not seq:
        yield Fault(stream, 1, "the whole stream is missing")
    elif segment:
        yield Fault(stream, seq + 1, "it was sealed, but the stream now ends before it")
