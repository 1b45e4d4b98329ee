"""However a stored event is damaged, reading it says so, and never ends in some other error."""

import copy
import os
from random import Random

import msgspec

from audit.models import Round
from audit.rounds import index
from audit.rounds.stored import Replayer
from tables.floor import fold
from tables.floor.tray.ledger import Ledger, Paperwork, ledger_kinds
from tables.models import HOUSE_STREAM
from tables.records.envelope import decode
from tables.records.payloads import describe
from tables.records.rounds import UNPLAYABLE
from tables.trail import reader

TRIES = int(os.environ.get("PITBOOK_DAMAGES", "3"))  # for each event
JUNK = [None, True, -1, 0, 8, 10**12, 1.5, "", "x", "??", "0", "-5", "{x}", [], [1], {}, {"x": 1}]


def places(value):
    """Each container within a value, with each key that it has."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def damaged(body, random):
    event = msgspec.json.decode(body)
    within = [*places(event["entry"]), *places(event.get("paid"))]
    container, key = random.choice(within if within and random.random() < 0.8 else [*places(event)])
    if random.random() < 0.25:
        del container[key]
    else:
        container[key] = copy.deepcopy(random.choice(JUNK))
    return msgspec.json.encode(event)


def read_in_every_way(record, link, state, replayer, ledger):
    def in_search():
        if index.is_about_round(record):
            index.extend_row(index.row_for(record, {record.subject: Round()}), record, 2)

    def in_ledger():
        if record.kind in ledger_kinds():
            Paperwork.of(record).book(copy.deepcopy(ledger), record)

    def folded():
        if record.kind == "carry" or state is None:
            fold.start(record, link.hash)
        if state:
            fold.apply(state, record)

    refused = 0
    for way in (in_search, in_ledger, folded) if link.record.stream != HOUSE_STREAM else ():
        try:
            way()
        except UNPLAYABLE:
            refused += 1
    trial = copy.copy(replayer)
    trial.current = copy.copy(replayer.current)
    trial.take(record)
    assert describe(record.kind, record.entry) is not None
    return refused


def test_damage_is_reported_as_damage(frozen):
    random, refused = Random(1), 0
    for stream in reader.heads():
        state, replayer, ledgers = None, Replayer(), {}
        for link in reader.links(stream):
            ledger = ledgers.setdefault(link.record.shift, Ledger())
            for _ in range(TRIES):
                body = damaged(link.body, random)
                try:
                    record = decode(body)
                except UNPLAYABLE:
                    continue
                try:
                    refused += read_in_every_way(record, link, state, replayer, ledger)
                except Exception as error:
                    error.add_note(body.decode())
                    raise
            if stream != HOUSE_STREAM:
                state = fold.fold([link], state)
                replayer.take(link.record)
                if link.record.kind in ledger_kinds():
                    Paperwork.of(link.record).book(ledger, link.record)
    assert refused > 1000
