"""The one write path of a table: decide from its state, append, and only then answer."""

import random
import time
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from tables.blackjack.refusals import Refusal
from tables.floor import fold, policy, states
from tables.floor.acts import Act, Origin
from tables.floor.dealt import STEP_KINDS
from tables.floor.state import TableState
from tables.trail import reader, writer
from tables.trail.records import Link, Record, draft, link, salted_digest, timestamp

ATTEMPTS = 40


class Outcome(NamedTuple):
    state: TableState  # now, which for a repeat may be well past its record
    record: Record
    refusal: Refusal | None = None


class KeyReused(Exception):
    """An idempotency key that this table has seen with another request."""


class TableBusy(Exception):
    """Every attempt lost a race with another writer."""


def enter(table: str, act: Act, origin: Origin, now: datetime | None = None) -> Outcome:
    """Record an act or its refusal, exactly once for each key."""
    state = states.last_known(table)
    for attempt in range(ATTEMPTS):
        links, outcome = _decide(state, act, origin, now or timezone.now())
        if writer.append(links):
            states.remember(outcome.state)
            return outcome
        if origin.key and (first := reader.with_key(table, origin.key)):
            return _repeat(first, origin)
        if attempt:  # the first miss is usually just a stale memory, not a race
            time.sleep(random.uniform(0, attempt / 1000))
        state = states.current(table)
    raise TableBusy(table)


def insist(table: str, act: Act, origin: Origin, now: datetime | None = None) -> TableState:
    """Enter an act for a caller to whom a refusal is an error."""
    outcome = enter(table, act, origin, now)
    if outcome.refusal:
        raise outcome.refusal
    return outcome.state


def _decide(
    state: TableState, act: Act, origin: Origin, now: datetime
) -> tuple[list[Link], Outcome]:
    try:
        *before, last = policy.admit(state, act, origin)
        links, after = [], state
        for each in before:
            new, after = _write(after, each, Origin(), now)
            links.append(new)
        new, after = _write(after, last, origin, now)
        return [*links, new], Outcome(after, new.record)
    except Refusal as refusal:
        entry = {"attempt": act.kind, **act.entry, "code": refusal.code, "detail": str(refusal)}
        new, after = _write(state, Act("refusal", entry), origin, now)
        return [new], Outcome(after, new.record, refusal)


def _write(state: TableState, act: Act, origin: Origin, now: datetime) -> tuple[Link, TableState]:
    record = draft(state.table, state.head, act.kind, act.entry, now)
    record = record._replace(
        shift=act.entry["shift"] if act.kind == "shift-open" else state.shift,
        by=origin.staff or state.dealer,
        device=origin.device,
        device_time=timestamp(origin.device_time) if origin.device_time else None,
        key=origin.key,
        request=salted_digest(record.salt, origin.request) if origin.key else None,
    )
    after = fold.apply(state, record)
    if after.current and _is_about_round(act, after):
        stepped = state.current and act.kind in STEP_KINDS
        paid = after.current.paid_since(state.current) if state.current and stepped else None
        record = record._replace(
            subject=after.current.id,
            step=after.current.step,
            status=after.current.status if stepped and not after.current.is_open else None,
            paid=paid or None,
        )
    new = link(record)
    return new, after._replace(head=new.head)


def _is_about_round(act: Act, after: TableState) -> bool:
    if act.kind != "refusal":
        return act.kind == "round" or act.kind in STEP_KINDS
    # A card too many belongs with the round that it followed.
    in_shift = after.shift is not None
    return after.open_round is not None or (in_shift and act.entry["attempt"] in STEP_KINDS)


def _repeat(first: Record, origin: Origin) -> Outcome:
    if first.request != salted_digest(first.salt, origin.request):
        raise KeyReused(origin.key)
    refusal = None
    if first.kind == "refusal":
        refusal = Refusal(first.entry["code"], "{detail}", detail=first.entry["detail"])
    return Outcome(states.current(first.stream), first, refusal)
