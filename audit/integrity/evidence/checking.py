"""Checking a bundle, with no database, home or network."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import msgspec

from audit.integrity.evidence import contents
from audit.integrity.seals.notes import (
    BadSeal,
    Checkpoint,
    Verifier,
    decoded,
    encoded,
    verified_text,
)
from audit.integrity.seals.proving import BadBundle, Leaf, chained, proven_leaf
from tables.blackjack.documents import parse_object
from tables.errors import Malformed
from tables.records import payloads
from tables.records.envelope import REQUEST_DIGITS, Data, Record, digest_of, salted_digest
from tables.records.replay import Replay
from tables.records.rounds import UNPLAYABLE, Opening, RecordedRound
from tables.records.rule_sets import PostedRules

MAX_BYTES = 64 * 1024 * 1024


class _Segment(msgspec.Struct):
    index: int
    leaf: str
    proof: list[str]
    events: list[str]


class _Note(msgspec.Struct):
    salt: str
    text: str


class _File(msgspec.Struct):
    salt: str
    base64: str


class _Bundle(msgspec.Struct):
    format: int
    checkpoint: str
    rules: Data  # read only once it has the digest that the round names
    segments: Annotated[list[_Segment], msgspec.Meta(min_length=1)]
    notes: dict[str, _Note]
    files: dict[str, _File]
    contents: str | None = None  # format 1 has none


_PARTS = {1: set(_Bundle.__struct_fields__) - {"contents"}, 2: set(_Bundle.__struct_fields__)}


class Checked(NamedTuple):
    checkpoint: Checkpoint
    dealt: RecordedRound
    round: list[Record]
    dispute: list[Record]
    is_listed: bool  # whether the house's signature says that nothing has been taken out
    absent: list[str]  # the notes and files that its events name, and that it does not hold


def examine(content: bytes, keys: Sequence[Verifier]) -> Checked:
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


def _check(document: Data, keys: Sequence[Verifier]) -> Checked:
    if (document.get("format"), set(document)) not in list(_PARTS.items()):
        raise BadBundle("It is not a bundle of format 1 or 2.")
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
    if bundle.format > 1:  # first, since a part that was cut leaves its notes with no event
        _check_contents(bundle, checkpoint, keys)
    elif checkpoint.signs_contents or not all(map(_is_as_old_as_format_1, [*round, *dispute])):
        raise BadBundle(
            "It says that it is of format 1, but it was made after that format's time. "
            "Its signed list of contents has been taken out."
        )
    _check_texts(bundle, [*round, *dispute])
    dealt, absent = _replayed(round, bundle.rules), list(_absent(bundle, [*round, *dispute]))
    return Checked(checkpoint, dealt, round, dispute, bundle.format > 1, absent)


def _is_as_old_as_format_1(record: Record) -> bool:
    """Return whether an event has none of the fields that came after format 1."""
    has_short_digest = len(record.request or "") == REQUEST_DIGITS
    has_later_engine = record.kind == "round" and record.entry.get("engine") != 1
    has_later_part = record.happened or record.alone or "worth" in record.entry
    return not (has_short_digest or has_later_engine or has_later_part)


def _check_contents(bundle: _Bundle, checkpoint: Checkpoint, keys: Sequence[Verifier]) -> None:
    signed = verified_text(bundle.contents or "", keys)
    indexes = [segment.index for segment in bundle.segments]
    held = contents.listed(encoded(checkpoint.root), indexes, bundle.notes, bundle.files)
    if held != signed:
        missing = [line for line in signed.splitlines() if line not in held.splitlines()]
        raise BadBundle(
            f"Its signed list of contents names what it does not hold: {', '.join(missing)}."
            if missing
            else "It holds something that is not on its signed list of contents."
        )


def _absent(bundle: _Bundle, records: list[Record]) -> Iterator[str]:
    held = bundle.notes.keys() | bundle.files.keys()
    for record in records:
        named = {"reason": record.reason} | {
            part: record.entry.get(part) for part in (*payloads.NOTE_FIELDS, "file")
        }
        for part, digest in named.items():
            if isinstance(digest, str) and digest not in held:
                yield f"the {part} of {record.stream} event {record.seq} ({record.kind})"


def _proven(segment: _Segment, checkpoint: Checkpoint) -> tuple[Leaf, list[Record]]:
    leaf = proven_leaf(segment.leaf, segment.index, segment.proof, checkpoint)
    records = list(chained((text.encode() for text in segment.events), leaf.first, leaf))
    for record in records:
        if record.subject != leaf.subject:
            raise BadBundle(f"{leaf.stream} event {record.seq} was sealed under another name.")
    return leaf, records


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
    if not _has_digest(rules, named):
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


def _has_digest(rules: Data, digest: str | None) -> bool:
    try:
        return digest_of(rules) == digest
    except TypeError:  # a number with decimals, which no stored rule set has
        return False
