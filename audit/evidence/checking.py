"""Checking a bundle, with no database, home or network."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec

from audit.rounds.replay import Replay
from audit.seals import merkle
from audit.seals.notes import BadSeal, Checkpoint, Verifier, decoded
from tables.blackjack.documents import parse_object
from tables.blackjack.refusals import Malformed, quoted
from tables.records import payloads
from tables.records.envelope import Data, Record, decode, digest_of, salted_digest
from tables.records.rounds import UNPLAYABLE, Opening, RecordedRound
from tables.records.rule_sets import PostedRules

MAX_BYTES = 64 * 1024 * 1024


class _Segment(msgspec.Struct):
    index: int
    leaf: str
    proof: list[str]
    events: list[str]


class _Leaf(msgspec.Struct):
    stream: str
    first: int
    last: int
    subject: str | None
    part: int
    hash: str


class _Note(msgspec.Struct):
    salt: str
    text: str


class _File(msgspec.Struct):
    salt: str
    base64: str


class _Bundle(msgspec.Struct):
    format: int
    checkpoint: str
    rules: dict[str, str | int | bool | list[str | int] | dict[str, str]]
    segments: Annotated[list[_Segment], msgspec.Meta(min_length=1)]
    notes: dict[str, _Note]
    files: dict[str, _File]


class BadBundle(Exception):
    pass


class Proven(NamedTuple):
    checkpoint: Checkpoint
    dealt: RecordedRound
    round: list[Record]
    dispute: list[Record]


def check(content: bytes, keys: Sequence[Verifier]) -> Proven:
    if len(content) > MAX_BYTES:
        raise BadBundle("A bundle may be 64 MB at most.")
    try:
        return _check(parse_object(content.decode("utf-8-sig")), keys)
    except BadSeal as error:
        raise BadBundle(f"Its seal does not hold: {error}.") from None
    except UnicodeError:
        raise BadBundle("It is not UTF-8 text.") from None
    except Malformed as error:
        raise BadBundle(str(error)) from None
    except UNPLAYABLE:
        raise BadBundle("It does not have the form of a bundle.") from None


def _check(document: Data, keys: Sequence[Verifier]) -> Proven:
    if set(document) != set(_Bundle.__struct_fields__) or document["format"] != 1:
        raise BadBundle("It is not a bundle of format 1.")
    bundle = payloads.decoded(document, _Bundle)
    checkpoint = Checkpoint.open(bundle.checkpoint, keys)
    subjects: dict[str | None, list[list[Record]]] = defaultdict(list)
    for segment in bundle.segments:
        leaf, records = _proven(segment, checkpoint)
        subjects[leaf.subject].append(records)
        if leaf.part != len(subjects[leaf.subject]):
            raise BadBundle(f"A part of {leaf.subject} is missing or out of order.")
    round, *others = ([r for part in parts for r in part] for parts in subjects.values())
    dispute = others[0] if others else []
    if len(others) > 1 or (dispute and dispute[0].entry.get("round") != round[0].subject):
        raise BadBundle("It holds events that are not about its round.")
    _check_texts(bundle, [*round, *dispute])
    return Proven(checkpoint, _replayed(round, bundle.rules), round, dispute)


def _proven(segment: _Segment, checkpoint: Checkpoint) -> tuple[_Leaf, list[Record]]:
    index, path = segment.index, [decoded(each) for each in segment.proof]
    in_tree = merkle.proves(segment.leaf.encode(), index, checkpoint.size, path, checkpoint.root)
    if not in_tree:
        raise BadBundle(f"Segment {quoted(index)} is not in the signed tree.")
    leaf = payloads.decoded(parse_object(segment.leaf), _Leaf)
    bodies = [text.encode() for text in segment.events]
    if len(bodies) != leaf.last - leaf.first + 1:
        raise BadBundle(f"Segment {index} has too few or too many events.")
    # Backwards, so that each event is known to be genuine before anything in it is read.
    expected, records = leaf.hash, []
    for seq, body in zip(range(leaf.last, 0, -1), reversed(bodies), strict=False):
        if hashlib.sha256(body).hexdigest() != expected:
            raise BadBundle(f"{leaf.stream} event {seq} is not the one that was sealed.")
        records.append(record := decode(body))
        if (record.stream, record.seq, record.subject) != (leaf.stream, seq, leaf.subject):
            raise BadBundle(f"{leaf.stream} event {seq} was sealed under another name.")
        expected = record.prev
    return leaf, records[::-1]


def _check_texts(bundle: _Bundle, records: list[Record]) -> None:
    named = [value for record in records for value in (record.reason, *record.entry.values())]
    contents = [(d, n.salt, n.text.encode()) for d, n in bundle.notes.items()]
    contents += [(d, f.salt, decoded(f.base64)) for d, f in bundle.files.items()]
    for digest, salt, content in contents:
        if digest not in named or salted_digest(salt, content) != digest:
            raise BadBundle("A note or a file is not the one that its event names.")


def _replayed(records: list[Record], rules: Data) -> RecordedRound:
    first = records[0]
    named = payloads.decoded(first.entry, Opening).rules if first.kind == "round" else None
    if digest_of(rules) != named:
        raise BadBundle("The rule set is not the one that the round was dealt under.")
    decimals = len(str(rules.get("smallest_chip")).partition(".")[2])
    replay = Replay(first, PostedRules.parse({"name": "", "version": 0, "rules": rules}, decimals))
    for record in records:
        replay.take(record)
    if replay.mismatch or replay.dealt is None:
        raise BadBundle(f"The events are genuine, but do not replay. {replay.mismatch}")
    if replay.dealt.is_open:
        raise BadBundle("The round's last events are missing.")
    return replay.dealt
