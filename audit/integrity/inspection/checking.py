"""Checking an inspector's bundle, a line at a time. It needs Django set up, but no database."""

import hashlib
import io
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec
from more_itertools import chunked, flatten

from audit.integrity.inspection.contents import (
    CHECKPOINT,
    CONTENTS,
    FORMAT,
    NOTES,
    TITLE,
    Contents,
    Range,
)
from audit.integrity.inspection.recomputing import Mismatch, Recomputed
from audit.integrity.seals.notes import (
    BadSeal,
    Checkpoint,
    Verifier,
    encoded,
    verified_text,
)
from audit.integrity.seals.proving import BadBundle, chained, proven_leaf
from audit.months.events import MonthClosed
from audit.months.public import Takings
from audit.shifts.events import ReportStored, SignedOff
from audit.shifts.public import as_stated
from tables import cores
from tables.models import HOUSE_STREAM, House
from tables.records.envelope import Data, Record, digest_of, salted_digest
from tables.records.rounds import UNPLAYABLE
from tables.trail.chain import AT_ONCE
from tables.wording.money import net_from_stored

LONGEST_LINE = 64 * 1024 * 1024
_BUFFER = 256 * 1024  # zipfile's own way of finding a line's end is slow
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError)


class Late(NamedTuple):
    """How a shift's figures have changed since its month was closed."""

    month: str
    table: str
    shift: int
    by: Takings


@dataclass
class Inspected:
    contents: Contents
    checkpoint: Checkpoint
    events: int = 0
    shifts: int = 0  # of the days that it is for, as are the figures below
    final: int = 0
    rounds: int = 0
    totals: Counter[str] = field(default_factory=Counter)  # a figure that no shift has is absent
    uncounted: Counter[str] = field(default_factory=Counter)  # how many shifts lack each figure
    shared: int = 0  # shifts whose drop and win are in the box of a later day's shift
    late: list[Late] = field(default_factory=list)
    counted_tables: set[str] = field(default_factory=set)  # whose shifts have no hand win


class _Table(NamedTuple):
    """What one table's events have proved."""

    events: int
    shifts: list[int]  # of the days that the bundle is for
    versions: dict[int, list[tuple[Data, str]]]  # each shift's reports: their figures and digests


def examine(
    path: Path,
    keys: Sequence[Verifier],
    progress: Callable[[int], object] = int,
    processes: int = 1,
) -> Inspected:
    with _opened(path) as archive:
        examination = _Examination(archive, keys)
        examination.check_names()
        # Each file is held to the signed list before anything in one is read.
        listed = examination.contents.files
        files = sorted(listed.items(), key=lambda file: archive.getinfo(file[0]).file_size)
        shares = [files[n::processes] for n in range(processes)]
        for _ in cores.each(partial(_check_digests, path), shares, processes):
            pass
        examination.check_house_and_notes()

    def check(each: Range) -> _Table:
        with _opened(path) as examination.archive:  # processes cannot share a place in a file
            return examination.check_table(each)

    tables = [each for each in examination.contents.ranges if each.stream != HOUSE_STREAM]
    with House.standing_in(examination.house):
        for table in cores.each(check, tables, processes):
            with _explained():
                examination.add_up(table)
            progress(table.events)
    return examination.found


def _check_digests(path: Path, files: list[tuple[str, str]]) -> None:
    with _opened(path) as archive:
        for name, digest in files:
            with archive.open(name) as member:
                if hashlib.file_digest(member, "sha256").hexdigest() != digest:  # type: ignore[arg-type]
                    raise BadBundle(f"{name} has been changed.")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with _explained(), zipfile.ZipFile(path) as archive:
        yield archive


@contextmanager
def _explained() -> Iterator[None]:
    """Turn whatever a bad bundle raises into a BadBundle."""
    try:
        yield
    except BadSeal as error:
        raise BadBundle(f"Its seal does not hold: {error}.") from None
    except Mismatch as error:
        raise BadBundle(f"Its events are genuine, but do not give its figures. {error}") from None
    except _DAMAGE:
        raise BadBundle("The archive is damaged or cut short.") from None
    except (*UNPLAYABLE, ValueError, RecursionError, msgspec.DecodeError):
        raise BadBundle("It does not have the form of an inspector's bundle.") from None


class _Examination:
    def __init__(self, archive: zipfile.ZipFile, keys: Sequence[Verifier]) -> None:
        self.archive = archive
        title, _, text = verified_text(self._text(CONTENTS), keys).partition("\n")
        self.contents = msgspec.json.decode(text, type=Contents)
        if (title, self.contents.format) != (TITLE, FORMAT):
            raise BadBundle("It is not an inspector's bundle of format 1.")
        checkpoint = Checkpoint.open(self._text(CHECKPOINT), keys)
        if encoded(checkpoint.root) != self.contents.root:
            raise BadBundle("Its checkpoint is not the one that its contents name.")
        self.found, listed = Inspected(self.contents, checkpoint), self.contents
        clock = {"time_zone": listed.time_zone, "day_starts": time.fromisoformat(listed.day_starts)}
        self.house = House(currency=listed.currency, decimals=listed.decimals, **clock)
        self.stored: dict[str, int] = {}  # each report's digest, and the seq that names it
        self.closes: dict[str, int] = {}  # each month, and the seq that closed it
        self.signed: set[str] = set()

    def check_house_and_notes(self) -> None:
        for each in self.contents.ranges:
            if each.stream == HOUSE_STREAM:
                self._check_house(each)
        for note in map(msgspec.json.decode, self._lines(NOTES)):
            if salted_digest(note["salt"], note["text"].encode()) != note["digest"]:
                raise BadBundle("A note is not the one that its event names.")

    def _text(self, name: str) -> str:
        if name not in self.archive.namelist():
            raise BadBundle(f"It lacks {name}.")
        with self.archive.open(name) as member:
            return member.read(LONGEST_LINE).decode()

    def check_names(self) -> None:
        names = [name for name in self.archive.namelist() if not name.endswith("/")]
        for name in self.contents.files.keys() - names:
            raise BadBundle(f"Its signed list names {name}, which it does not hold.")
        if len(names) != len(self.contents.files) + 1:
            raise BadBundle("It holds something that is not on its signed list.")

    def _lines(self, name: str) -> Iterator[bytes]:
        with io.BufferedReader(self.archive.open(name), _BUFFER) as member:  # type: ignore[type-var]
            for line in iter(partial(member.readline, LONGEST_LINE), b""):
                yield line.removesuffix(b"\n")

    def _events(self, each: Range) -> Iterator[Record]:
        leaf = proven_leaf(each.leaf, each.index, each.proof, self.found.checkpoint)
        if (each.stream, each.last) != (leaf.stream, leaf.last):
            raise BadBundle(f"{each.stream} does not end with the event that was sealed.")
        events = chained(self._lines(each.events), each.first, leaf)
        return flatten(chunked(events, AT_ONCE))

    def _check_house(self, each: Range) -> None:
        for record in self._events(each):
            if record.kind == ReportStored.kind:
                self.stored[ReportStored.of(record).digest] = record.seq
            elif record.kind == MonthClosed.kind:
                self.closes[MonthClosed.of(record).month] = record.seq
            elif record.kind == SignedOff.kind:
                self.signed.add(SignedOff.of(record).digest)
        self.found.events += each.length

    def check_table(self, each: Range) -> _Table:
        recomputed, listed = Recomputed(), self.contents
        for record in self._events(each):
            recomputed.take(record)
        recomputed.finish()
        versions: dict[int, list[tuple[Data, str]]] = defaultdict(list)
        for report in map(msgspec.json.decode, self._lines(each.reports)):
            shift, digest = report["figures"]["shift"], digest_of(report)
            if digest not in self.stored:
                raise BadBundle(
                    f"A report of shift {shift} is not one that the house's stream names."
                )
            versions[shift].append((report["figures"], digest))
        for shift, (*_, (figures, _)) in versions.items():
            if differing := _differing(recomputed.figures(shift), as_stated(figures)):
                raise Mismatch(f"Shift {shift}'s report differs in: {', '.join(differing)}.")
        own = [
            shift
            for shift, opened in recomputed.opened()
            if listed.first <= House.current().gaming_day(opened.moment) <= listed.last
        ]
        for shift in own:
            if shift not in versions:
                raise BadBundle(f"The report of shift {shift} is left out.")
        return _Table(each.length, own, versions)

    def add_up(self, table: _Table) -> None:
        self.found.events += table.events
        for shift in table.shifts:
            self._add_shift(*table.versions[shift][-1], table.shifts)
            self._compare_with_close(table.versions[shift])

    def _add_shift(self, figures: Data, digest: str, shifts: list[int]) -> None:
        shared, found = figures["shared_drop"], self.found
        found.shifts, found.final = found.shifts + 1, found.final + (digest in self.signed)
        found.rounds += figures["rounds"]
        if figures["hand_win"] is None:
            found.counted_tables.add(figures["table"])
        else:
            found.totals["hand_win"] += net_from_stored(figures["hand_win"])
        if shared and shared["shifts"][-1] not in shifts:
            found.shared += 1
            return
        for name, amount in Takings.of_report(figures)._asdict().items():
            if (shared or figures)[name] is None:
                found.uncounted[name] += 1
            else:
                found.totals[name] += amount

    def _compare_with_close(self, versions: list[tuple[Data, str]]) -> None:
        """Note how a shift's drop and win have changed since its month was closed."""
        figures = versions[-1][0]
        if close := self.closes.get(month := figures["gaming_day"][:7]):
            before = [Takings.of_report(f) for f, digest in versions if self.stored[digest] < close]
            change = Takings.of_report(figures).less(before[-1] if before else Takings())
            if any(change):
                self.found.late.append(Late(month, figures["table"], figures["shift"], change))


def _differing(recomputed: Data, stated: Data) -> list[str]:
    """Return the names of the figures that differ, of those that the stored report has."""
    found = []
    for name in sorted(recomputed.keys() & stated):
        ours, theirs = recomputed[name], stated[name]
        if isinstance(ours, dict) and isinstance(theirs, dict):
            found += _differing(ours, theirs)
        elif ours != theirs:
            found.append(name)
    return found
