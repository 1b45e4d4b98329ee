"""Checking an inspector's bundle, a line at a time. It needs Django set up, but no database."""

import hashlib
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import time
from functools import partial
from pathlib import Path

import msgspec
import orjson

from audit.inspection.contents import CHECKPOINT, CONTENTS, FORMAT, NOTES, TITLE, Contents, Range
from audit.inspection.recomputing import Mismatch, Recomputed
from audit.reports.signing import ReportStored, SignedOff
from audit.seals import merkle
from audit.seals.notes import BadSeal, Checkpoint, Verifier, decoded, encoded, verified_text
from tables.models import HOUSE_STREAM, House
from tables.records.envelope import Data, Record, decode, digest_of, salted_digest
from tables.records.rounds import UNPLAYABLE
from tables.wording.money import net_from_stored

LONGEST_LINE = 64 * 1024 * 1024
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError)


class BadArchive(Exception):
    pass


@dataclass
class Inspected:
    contents: Contents
    checkpoint: Checkpoint
    events: int = 0
    rounds: int = 0
    shifts: int = 0  # of the days that it is for, as are the figures below
    final: int = 0
    totals: dict[str, int] = field(
        default_factory=lambda: dict.fromkeys(("hand_win", "drop", "win"), 0)
    )


def examine(
    path: Path, keys: Sequence[Verifier], progress: Callable[[int], object] = int
) -> Inspected:
    try:
        with zipfile.ZipFile(path) as archive:
            return _Examination(archive, keys, progress).run()
    except BadSeal as error:
        raise BadArchive(f"Its seal does not hold: {error}.") from None
    except Mismatch as error:
        raise BadArchive(f"Its events are genuine, but do not give its figures. {error}") from None
    except _DAMAGE:
        raise BadArchive("The archive is damaged or cut short.") from None
    except (*UNPLAYABLE, ValueError, msgspec.DecodeError):
        raise BadArchive("It does not have the form of an inspector's bundle.") from None


class _Examination:
    def __init__(
        self, archive: zipfile.ZipFile, keys: Sequence[Verifier], progress: Callable[[int], object]
    ) -> None:
        self.archive, self.progress = archive, progress
        title, _, listed = verified_text(self._text(CONTENTS), keys).partition("\n")
        self.contents = msgspec.json.decode(listed, type=Contents)
        if (title, self.contents.format) != (TITLE, FORMAT):
            raise BadArchive("It is not an inspector's bundle of format 1.")
        checkpoint = Checkpoint.open(self._text(CHECKPOINT), keys)
        if encoded(checkpoint.root) != self.contents.root:
            raise BadArchive("Its checkpoint is not the one that its contents name.")
        self.found = Inspected(self.contents, checkpoint)
        self.stored: set[str] = set()  # the digests of the reports that the house's stream names
        self.signed: set[str] = set()

    def run(self) -> Inspected:
        self._check_files()
        listed = self.contents
        clock = {"time_zone": listed.time_zone, "day_starts": time.fromisoformat(listed.day_starts)}
        with House.standing_in(House(currency=listed.currency, decimals=listed.decimals, **clock)):
            for each in listed.ranges:
                (self._check_house if each.stream == HOUSE_STREAM else self._check_table)(each)
        for note in map(orjson.loads, self._lines(NOTES)):
            if salted_digest(note["salt"], note["text"].encode()) != note["digest"]:
                raise BadArchive("A note is not the one that its event names.")
        return self.found

    def _text(self, name: str) -> str:
        if name not in self.archive.namelist():
            raise BadArchive(f"It lacks {name}.")
        with self.archive.open(name) as member:
            return member.read(LONGEST_LINE).decode()

    def _check_files(self) -> None:
        """First, so that all that is read afterwards is known to be what the house signed."""
        names = [name for name in self.archive.namelist() if not name.endswith("/")]
        for name in self.contents.files.keys() - names:
            raise BadArchive(f"Its signed list names {name}, which it does not hold.")
        if len(names) != len(self.contents.files) + 1:
            raise BadArchive("It holds something that is not on its signed list.")
        for name, digest in self.contents.files.items():
            with self.archive.open(name) as member:
                if hashlib.file_digest(member, "sha256").hexdigest() != digest:  # type: ignore[arg-type]
                    raise BadArchive(f"{name} has been changed.")

    def _lines(self, name: str) -> Iterator[bytes]:
        with self.archive.open(name) as member:
            for line in iter(partial(member.readline, LONGEST_LINE), b""):
                yield line.removesuffix(b"\n")

    def _events(self, each: Range) -> Iterator[Record]:
        """The last is in the checkpoint's tree, and the chain leads there from the first."""
        checkpoint, seq, last_hash = self.found.checkpoint, each.first - 1, None
        proof, leaf = [*map(decoded, each.proof)], orjson.loads(each.leaf)
        if not merkle.proves(
            each.leaf.encode(), each.index, checkpoint.size, proof, checkpoint.root
        ):
            raise BadArchive(f"The end of {each.stream} is not in the signed tree.")
        for body in self._lines(each.events):
            record, seq = decode(body), seq + 1
            if (record.stream, record.seq) != (each.stream, seq):
                raise BadArchive(f"{each.stream} event {seq} is missing.")
            if last_hash not in (None, record.prev):
                raise BadArchive(f"{each.stream} event {seq - 1} is not the one that was sealed.")
            last_hash = hashlib.sha256(body).hexdigest()
            yield record
            self.found.events += 1
            self.progress(1)
        if (each.stream, each.last, seq, last_hash) != (
            leaf["stream"],
            leaf["last"],
            leaf["last"],
            leaf["hash"],
        ):
            raise BadArchive(f"{each.stream} does not end with the event that was sealed.")

    def _check_house(self, each: Range) -> None:
        for record in self._events(each):
            if record.kind == ReportStored.kind:
                self.stored.add(ReportStored.of(record).digest)
            elif record.kind == SignedOff.kind:
                self.signed.add(SignedOff.of(record).digest)

    def _check_table(self, each: Range) -> None:
        recomputed, listed = Recomputed(), self.contents
        for record in self._events(each):
            recomputed.take(record)
        recomputed.finish()
        self.found.rounds += recomputed.rounds
        latest: dict[int, tuple[Data, str]] = {}
        for report in map(orjson.loads, self._lines(each.reports)):
            shift, digest = report["figures"]["shift"], digest_of(report)
            if digest not in self.stored:
                raise BadArchive(
                    f"A report of shift {shift} is not one that the house's stream names."
                )
            latest[shift] = report["figures"], digest
        for shift, (figures, _) in latest.items():
            if differing := _differing(recomputed.figures(shift), figures):
                raise Mismatch(f"Shift {shift}'s report differs in: {', '.join(differing)}.")
        for shift, opened in recomputed.opened():
            if listed.first <= House.current().gaming_day(opened.moment) <= listed.last:
                if shift not in latest:
                    raise BadArchive(f"The report of shift {shift} is left out.")
                self._add_up(*latest[shift])

    def _add_up(self, figures: Data, digest: str) -> None:
        shared, found = figures["shared_drop"], self.found
        found.shifts, found.final = found.shifts + 1, found.final + (digest in self.signed)
        own = figures | (shared if shared and shared["shifts"][-1] == figures["shift"] else {})
        for name in found.totals:
            found.totals[name] += net_from_stored(own[name] or "0")


def _differing(recomputed: Data, stated: Data) -> list[str]:
    """A report from an earlier release states fewer figures."""
    found = []
    for name in sorted(recomputed.keys() & stated):
        ours, theirs = recomputed[name], stated[name]
        if isinstance(ours, dict) and isinstance(theirs, dict):
            found += _differing(ours, theirs)
        elif ours != theirs:
            found.append(name)
    return found
