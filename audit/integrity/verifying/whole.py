"""Every check of all that is stored, shared out among the cores."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from audit.core import standby
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import Verifier
from audit.integrity.seals.tree import Tree
from audit.integrity.verifying import lists, round_rows, rows, streams, stretches
from audit.integrity.verifying.seals import SealCheck
from audit.integrity.verifying.stretches import Stretch
from audit.models import Segment
from tables import cores
from tables.models import HOUSE_STREAM, Table
from tables.records.envelope import Data, Head, Record
from tables.trail import reader

SEALS = "seals"  # the series of segments, by a name that no stream can have


class Findings(NamedTuple):
    faults: list[str]
    events: int
    streams: int
    sealed: int  # segments
    breaks: list[Data]
    from_standby: bool  # any of it


class Found(NamedTuple):
    """What one part of the check came to."""

    series: str
    faults: list[str]
    is_broken: bool = False  # so whatever later stretches of its series find means nothing
    events: int = 0
    sealed: int = 0


def verify(
    *,
    replay: bool = False,
    kept: Sequence[str] = (),
    keys: Sequence[Verifier] = (),
    progress: Callable[[int], object] = lambda events: None,
    processes: int = 1,
    may_use_standby: bool = False,
) -> Findings:
    seals, heads = SealCheck(Folder.ours(), kept, keys), reader.heads()
    names = sorted(
        {
            *stream_names(heads),
            *Segment.objects.filter(first_seq=1).values_list("stream", flat=True),
        }
    )
    parts: list[Callable[[], Found]] = [
        partial(of_stream, name, stretch, replay)
        for name in names
        for stretch in stretches.cut(0, 0 if replay else heads.get(name, Head()).seq)
    ]
    parts += [partial(of_seals, seals, stretch) for stretch in stretches.cut(0, Tree().size())]
    parts.append(partial(_of_rows, names))
    since = standby.mark() if may_use_standby and standby.exists() else None

    def do(part: Callable[[], Found]) -> tuple[Found, bool]:
        if since is None:
            return part(), False
        return standby.read(lambda: (part(), standby.is_in_use()), since)

    faults, broken, sealed, from_standby = list[str](), set[str](), 0, False
    for found, there in cores.each(do, parts, processes if count(heads) > stretches.LENGTH else 1):
        from_standby |= there
        progress(found.events)
        if found.series not in broken:
            faults += found.faults
            sealed = max(sealed, found.sealed)
        if found.is_broken:
            broken.add(found.series)
    return Findings(faults, count(heads), len(heads), sealed, seals.breaks, from_standby)


def stream_names(heads: Iterable[str]) -> set[str]:
    """Return the streams that have events, and those that should have some."""
    return {HOUSE_STREAM, *heads, *Table.objects.values_list("code", flat=True)}


@reader.one_snapshot()
def of_stream(
    name: str,
    stretch: Stretch,
    replay: bool = False,
    watchers: Sequence[Callable[[Record], object]] = (),
) -> Found:
    rounds, ticks = round_rows.RoundRowCheck(name, stretch), list[int]()
    fault = streams.first_fault(name, replay, ticks.append, rounds, stretch, watchers)
    # Only a sound stream says what the rows should be.
    return Found(name, [str(fault)] if fault else [*rounds.faults()], bool(fault), sum(ticks))


@reader.one_snapshot()
def of_seals(seals: SealCheck, stretch: Stretch) -> Found:
    faults = [*seals.faults(stretch)]
    return Found(SEALS, faults, bool(faults), sealed=seals.sealed)


@reader.one_snapshot()
def _of_rows(names: list[str]) -> Found:
    tables = stream_names(names)  # with any that is newer than the check
    return Found("rows", [*rows.faults(), *lists.faults(), *round_rows.strangers(tables)])


def count(heads: dict[str, Head]) -> int:
    return sum(head.seq for head in heads.values())
