"""Proving that a run of events is the one that was sealed. Both kinds of bundle are checked so."""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec

from audit.integrity.seals import merkle
from audit.integrity.seals.notes import Checkpoint, decoded
from tables.blackjack.documents import parse_object
from tables.errors import quoted
from tables.records import payloads
from tables.records.envelope import Record, decode


class BadBundle(Exception):
    """Its message says what is wrong, to whoever is checking the bundle."""


class Leaf(msgspec.Struct):
    """What the tree holds for a segment: which events it has, and the hash of the last."""

    stream: str
    first: int
    last: int
    subject: str | None
    part: int
    hash: str


def proven_leaf(text: str, index: int, proof: list[str], checkpoint: Checkpoint) -> Leaf:
    path = [*map(decoded, proof)]
    if not merkle.proves(text.encode(), index, checkpoint.size, path, checkpoint.root):
        raise BadBundle(f"Segment {quoted(index)} is not in the signed tree.")
    return payloads.decoded(parse_object(text), Leaf)


def chained(bodies: Iterable[bytes], first: int, leaf: Leaf) -> Iterator[Record]:
    """Yield the events from `first` to the leaf's last, each of which must follow the one before.

    Only the leaf's hash proves them, so none is known to be genuine until all have been yielded.
    """
    seq, last_hash = first - 1, None
    for body in bodies:
        record, seq = decode(body), seq + 1
        if (record.stream, record.seq) != (leaf.stream, seq):
            raise BadBundle(f"{leaf.stream} event {seq} is missing.")
        if last_hash not in (None, record.prev):
            raise BadBundle(f"{leaf.stream} event {seq - 1} is not the one that was sealed.")
        last_hash = hashlib.sha256(body).hexdigest()
        yield record
    if (seq, last_hash) != (leaf.last, leaf.hash):
        raise BadBundle(f"{leaf.stream} does not end with the event that was sealed.")
