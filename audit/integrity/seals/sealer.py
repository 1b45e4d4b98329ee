"""Adding new events to the tree, and signing it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Max

from audit.core.jobs import batches, folders
from audit.core.jobs.scheduled import Failed
from audit.integrity.seals.folder import Folder, epoch_of, origin
from audit.integrity.seals.merkle import Frontier
from audit.integrity.seals.notes import BadSeal, Checkpoint, Signer
from audit.integrity.seals.tree import Tree
from audit.models import Segment
from tables.trail import locks, prepared
from tables.trail.locks import Lock

BATCH = 50_000
SILENCE = "30s"  # after which another host takes over from one that has frozen

_STREAMS = """
    WITH ends AS (
        SELECT stream, sealed.* FROM unnest(%s::text[]) AS streams (stream) LEFT JOIN LATERAL (
            SELECT last_seq, last_hash FROM audit_segment WHERE stream = streams.stream
            ORDER BY last_seq DESC LIMIT 1
        ) AS sealed ON true
    )"""
_LOST_ENDS = f"""{_STREAMS}
    SELECT stream, last_seq FROM ends WHERE last_hash IS DISTINCT FROM
        (SELECT hash FROM tables_event WHERE stream = ends.stream AND seq = last_seq)"""
_UNSEALED = f"""{_STREAMS}
    SELECT new.* FROM ends, LATERAL (
        SELECT stream, seq, subject, hash FROM tables_event
        WHERE stream = ends.stream AND seq > coalesce(last_seq, 0) ORDER BY seq LIMIT {BATCH}
    ) AS new
    LIMIT {BATCH}"""


@contextmanager
def exclusively() -> Iterator[Folder]:
    """Keep every other sealer, and any change of key or epoch, waiting."""
    with locks.in_turn(Lock.SEALS, SILENCE):
        yield Folder.ours()


def seal() -> None:
    with exclusively() as folder:
        try:
            sign_what_is_new(folder)
        except BadSeal as error:
            raise Failed(
                f"Nothing is being sealed, because {error}. Run `pitbook verify`. If the database "
                "was restored from a backup, run `pitbook seals new-epoch`."
            ) from None
        if settings.SEALS_COPY and (latest := folder.latest()):
            folders.claim(Path(settings.SEALS_COPY), mode=0o755)
            folder.copy_to(Folder(Path(settings.SEALS_COPY)), latest.size)


def sign_what_is_new(folder: Folder) -> None:
    tree = Tree()
    size, last = tree.size(), folder.latest()
    if last and epoch_of(last) != folder.epoch:
        last = None
    signer = _signer(folder, size)
    if last and (size < last.size or tree.frontier(last.size).root() != last.root):
        raise BadSeal(f"the database's tree does not extend the checkpoint of size {last.size}")
    check_ends()
    frontier = tree.frontier(size)
    for streams in batches.of_streams():
        while _grow(frontier, streams) == BATCH:
            pass
    # Only now, with the segments committed: a checkpoint must never run ahead of them.
    if frontier.size and (last is None or frontier.size > last.size):
        checkpoint = Checkpoint(origin(signer, folder.epoch), frontier.size, frontier.root())
        folder.publish(signer.sign(str(checkpoint)), folder.epoch, frontier.size)


def check_ends() -> None:
    for streams in batches.of_streams():
        for stream, seq in prepared.run(_LOST_ENDS, [streams]):
            raise BadSeal(f"{stream} event {seq} is gone, or is not the one that was sealed")


def _signer(folder: Folder, size: int) -> Signer:
    signer = folder.signer()
    if signer is None and size:
        raise BadSeal(f"the signing key is missing from {folder.path}, whose disk may be away")
    if signer is None:
        folders.require_mounted(folder.path)
    return signer or folder.new_key()


@transaction.atomic
def _grow(frontier: Frontier, streams: list[str]) -> int:
    events = sorted(prepared.run(_UNSEALED, [streams]), key=lambda event: event[:2])
    earlier = Segment.objects.filter(subject__in={event[2] for event in events} - {None})
    parts = dict(earlier.values_list("subject").annotate(Max("part")))
    segments = []
    for (stream, subject), group in groupby(events, key=lambda event: (event[0], event[2])):
        run = list(group)
        if subject:
            parts[subject] = parts.get(subject, 0) + 1
        segment = Segment(
            index=frontier.size,
            stream=stream,
            first_seq=run[0][1],
            last_seq=run[-1][1],
            subject=subject,
            part=parts.get(subject, 0),
            last_hash=run[-1][3],
        )
        segment.nodes = b"".join(frontier.push(segment.leaf))
        segments.append(segment)
    batches.insert(Segment, segments)
    return len(events)
