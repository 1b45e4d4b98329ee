"""Checking that the segments make the tree, and that the tree is the one that was signed."""

import heapq
from collections.abc import Iterator, Sequence

from django.db.models import Max, Min, QuerySet

from audit.integrity.seals.folder import Folder, epoch_of
from audit.integrity.seals.notes import BadSeal, Checkpoint, Verifier
from audit.integrity.seals.tree import Tree
from audit.integrity.verifying.stretches import Stretch
from audit.models import Segment
from audit.models.seal import leaf

_WHOLE = Stretch()
_COLUMNS = ("index", "nodes", "stream", "first_seq", "last_seq", "subject", "part", "last_hash")


class SealCheck:
    """Make this before reading the database, so that it expects nothing newer than that."""

    def __init__(self, folder: Folder, kept: Sequence[str], keys: Sequence[Verifier]) -> None:
        self.folder, self.kept = folder, kept
        self.latest_note, self.breaks = folder.latest_note(), folder.breaks()
        self.own_keys = folder.verifiers()  # after the note, whose key may be a moment old
        self.keys = keys
        self.sealed = 0

    def faults(self, stretch: Stretch = _WHOLE) -> Iterator[str]:
        """Yield the faults in a stretch of the tree, up to the first checkpoint past its end."""
        try:
            yield from self._faults(stretch.first - 1, stretch.last)
        except BadSeal as error:
            yield f"A checkpoint cannot be trusted: {error}."

    def _faults(self, start: int, end: int) -> Iterator[str]:
        if Segment.objects.exists() and not self.folder.verifiers():
            yield f"The trail has been sealed, but its keys are missing from {self.folder.path}."
        frontier, self.sealed = Tree().frontier(start), start
        segments = Segment.objects.filter(index__gte=start) if start else Segment.objects.all()
        rows = segments.order_by("index").values_list(*_COLUMNS).iterator()
        for checkpoint in self._checkpoints(start):
            if checkpoint.size < start:
                continue
            while frontier.size < checkpoint.size:
                row = next(rows, None)
                if row is None or row[0] != frontier.size:
                    yield f"Segment {frontier.size} was signed, but is missing. {self._since()}"
                    return
                index, nodes, stream, first, last, subject, part, digest = row
                if (
                    b"".join(frontier.push(leaf(stream, first, last, subject, part, digest)))
                    != nodes
                ):
                    yield f"{stream} event {first}: its segment, number {index}, was altered."
                    return
            if frontier.root() != checkpoint.root:
                among = Segment.objects.filter(index__gte=self.sealed, index__lt=checkpoint.size)
                yield f"The tree is not the one signed at size {checkpoint.size}. {_places(among)}"
                return
            self.sealed = checkpoint.size
            if self.sealed > end:
                return

    def _since(self) -> str:
        return f"The first {self.sealed} segments hold; events sealed after them have been removed."

    def _checkpoints(self, start: int) -> Iterator[Checkpoint]:
        """Yield every checkpoint that the tree has to agree with, the smallest first."""
        latest = Checkpoint.open(self.latest_note, self.own_keys) if self.latest_note else None
        # One that someone else kept is never excused by a break: that is what they kept it for.
        single = [Checkpoint.open(note, self.keys or self.own_keys) for note in self.kept]
        if self.keys and not self.kept:  # then it is the whole trail that they are to vouch for
            if self.latest_note is None:
                raise BadSeal("nothing has been sealed, so no key vouches for the trail")
            Checkpoint.open(self.latest_note, self.keys)
        single += [latest] if latest and epoch_of(latest) > len(self.breaks) else []
        limits = [each["kept"] for each in self.breaks]
        ends = [min(limits[n:]) for n in range(len(limits))] + [latest.size if latest else 0]
        logs = [self._logged(epoch, start, end) for epoch, end in enumerate(ends, start=1)]
        return heapq.merge(sorted(single, key=_size), *logs, key=_size)

    def _logged(self, epoch: int, start: int, end: int) -> Iterator[Checkpoint]:
        for note in self.folder.notes(epoch, start) if end else ():
            checkpoint = Checkpoint.open(note, self.own_keys)
            if checkpoint.size <= end:
                yield checkpoint
            if checkpoint.size >= end:  # any later one may be under a key that is newer still
                return


def _size(checkpoint: Checkpoint) -> int:
    return checkpoint.size


def _places(segments: QuerySet[Segment]) -> str:
    spans = (
        segments.values_list("stream")
        .annotate(Min("first_seq"), Max("last_seq"))
        .order_by("stream")
    )
    listed = "; ".join(f"{stream} events {first} to {last}" for stream, first, last in spans[:20])
    return f"The first change is among: {listed}."
