"""Every check, over one consistent view of the database."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from django.db import connection, transaction

from audit.models import Segment
from audit.seals.folder import Folder
from audit.seals.notes import Verifier
from audit.verifying import lists, round_rows, rows, streams
from audit.verifying.seals import SealCheck
from tables.models import HOUSE_STREAM, Table
from tables.records.envelope import Data, Head
from tables.trail import reader


class Findings(NamedTuple):
    faults: list[str]
    events: int
    streams: int
    sealed: int  # segments
    breaks: list[Data]


def verify(
    *,
    replay: bool = False,
    kept: Sequence[str] = (),
    keys: Sequence[Verifier] = (),
    progress: Callable[[int], object] = lambda events: None,
) -> Findings:
    seals = SealCheck(Folder.ours(), kept, keys)
    with transaction.atomic(durable=True), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        heads = reader.heads()
        names = {HOUSE_STREAM, *heads, *Table.objects.values_list("code", flat=True)}
        names |= set(Segment.objects.filter(first_seq=1).values_list("stream", flat=True))
        faults = [fault for name in sorted(names) for fault in _stream(name, replay, progress)]
        faults += [*seals.faults(), *rows.faults(), *lists.faults(), *round_rows.strangers(names)]
    return Findings(faults, count(heads), len(heads), seals.sealed, seals.breaks)


def _stream(name: str, replay: bool, progress: Callable[[int], object]) -> Iterable[str]:
    rounds = round_rows.RoundRowCheck(name)
    fault = streams.first_fault(name, replay, progress, rounds)
    return (
        [str(fault)] if fault else rounds.faults()
    )  # only a sound stream says what rows should be


def count(heads: dict[str, Head]) -> int:
    return sum(head.seq for head in heads.values())
