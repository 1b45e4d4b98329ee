"""Gathering a round's or a dispute's events with all that it takes to check them."""

import json
import time
from collections.abc import Sequence

from audit.core.documents.download import File
from audit.core.people import note_digests
from audit.disputes.events import FileAttached
from audit.disputes.public import Case
from audit.integrity.evidence import contents
from audit.integrity.seals import merkle
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal, Checkpoint, encoded
from audit.integrity.seals.tree import Tree
from audit.models import Attachment, Segment
from audit.rounds.public import StoredRound
from tables.errors import Refusal
from tables.floor import job_requests
from tables.models import Note
from tables.records.envelope import Data, Record
from tables.trail import reader

FORMAT = 2
TIMEOUT = 12  # seconds: a little more than the sealer's own beat


def is_sealed(last: Record, checkpoint: Checkpoint | None) -> bool:
    covering = Segment.objects.filter(stream=last.stream, last_seq__gte=last.seq).order_by(
        "last_seq"
    )
    index = covering.values_list("index", flat=True).first()
    return checkpoint is not None and index is not None and index < checkpoint.size


def is_ready(stored: StoredRound, case: Case | None) -> bool:
    checkpoint, ends = Folder.ours().latest(), [stored.records, *([case.records] if case else [])]
    return all(is_sealed(records[-1], checkpoint) for records in ends)


def once_sealed(stored: StoredRound, case: Case | None) -> File:
    """Ask for the seal if it is lacking, and wait for it."""
    records, deadline = case.records if case else [], time.monotonic() + TIMEOUT
    try:
        if not (content := bundle(stored, records)):
            job_requests.request("audit.seal")
        while not content and time.monotonic() < deadline:
            time.sleep(0.25)
            content = bundle(stored, records)
    except BadSeal as error:
        raise unsound(error) from None
    if not content:
        raise Refusal("unsealed", "This is not sealed yet. The first page says how the sealer is.")
    return File(content, f"{case.subject if case else stored.id}.bundle.json", "application/json")


def unsound(error: BadSeal) -> Refusal:
    return Refusal(
        "bad-seal", "The seals do not hold: {error}. Run `pitbook verify`.", error=str(error)
    )


def bundle(stored: StoredRound, dispute: Sequence[Record] = ()) -> bytes | None:
    """Return the bundle of a finished round, or None until all of it is sealed."""
    folder, tree = Folder.ours(), Tree()
    note = folder.latest_note()
    checkpoint = Checkpoint.open(note, folder.verifiers()) if note else None
    ends = [stored.records[-1], *dispute[-1:]]
    if checkpoint is None or not all(is_sealed(last, checkpoint) for last in ends):
        return None
    # Up to the events that were read, and no further: a later one may have reopened the round.
    segments = [
        _segment(segment, checkpoint, tree)
        for last in ends
        for segment in Segment.objects.filter(
            subject=last.subject, stream=last.stream, first_seq__lte=last.seq
        ).order_by("index")
    ]
    notes = Note.objects.filter(pk__in=note_digests([*stored.records, *dispute]))
    attached = [FileAttached.of(r).file for r in dispute if r.kind == FileAttached.kind]
    files = Attachment.objects.filter(pk__in=attached)
    document = {
        "format": FORMAT,
        "checkpoint": note,
        "rules": stored.replay.posted and stored.replay.posted.data["rules"],
        "segments": segments,
        "notes": {each.digest: {"salt": each.salt, "text": each.text} for each in notes},
        "files": {f.digest: {"salt": f.salt, "base64": encoded(bytes(f.content))} for f in files},
    }
    signer = folder.signer()
    if signer is None:
        raise BadSeal("the signing key is missing")
    indexes = [segment["index"] for segment in segments]
    held = [each.digest for each in notes], [each.digest for each in files]
    document["contents"] = signer.sign(contents.listed(encoded(checkpoint.root), indexes, *held))
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def _segment(segment: Segment, checkpoint: Checkpoint, tree: Tree) -> Data:
    rows = reader.rows(segment.stream, segment.first_seq, segment.last_seq)
    return {
        "index": segment.index,
        "leaf": segment.leaf.decode(),
        "proof": [
            encoded(each) for each in merkle.proof(segment.index, checkpoint.size, tree.node)
        ],
        "events": [row.body.decode(errors="replace") for row in rows],
    }
