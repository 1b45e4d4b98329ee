"""The one write path of a table: decide from its state, append, and only then answer."""

import random
import time
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from tables.blackjack.refusals import Refusal
from tables.floor import fold, policy, states
from tables.floor.acts import Act, Origin
from tables.floor.dealt import STEP_KINDS
from tables.floor.policy import mistakes
from tables.floor.state import TableState
from tables.models import HOUSE_STREAM, Device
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


class Revoked(Exception):
    """A token that was taken on trust, and no longer holds."""


class TooManyRefusals(Exception):
    pass


def enter(table: str, act: Act, origin: Origin, now: datetime | None = None) -> Outcome:
    """Record an act or its refusal, exactly once for each key."""
    state = states.last_known(table)
    for attempt in range(ATTEMPTS):
        links, outcome = decide(state, act, origin, now or timezone.now())
        is_noise = origin.muted and outcome.record.kind == "refusal"
        if not is_noise and writer.append(links, origin.token):
            states.remember(outcome.state)
            return outcome
        if origin.token and not Device.objects.filter(digest=origin.token, revoked=False).exists():
            raise Revoked
        if earlier := repeated(table, origin):
            return earlier
        if is_noise and attempt:
            raise TooManyRefusals
        if attempt:  # the first miss is usually just a stale memory, not a race
            time.sleep(random.uniform(0, attempt / 1000))
        state = states.current(table)
    raise TableBusy(table)


@transaction.atomic
def enter_at_house(
    act: Act, origin: Origin, subject: str | None = None, now: datetime | None = None
) -> Record:
    """Add an event to the house's stream. It has no state to decide from, only a lock."""
    writer.lock_house()
    record = _signed(
        draft(HOUSE_STREAM, reader.head(HOUSE_STREAM), *act, now or timezone.now()), origin
    )
    new = link(record._replace(subject=subject))
    if not writer.append([new]):
        raise KeyReused(origin.key)
    return new.record


def first_under(stream: str, origin: Origin) -> Record | None:
    """The event that this request became before, if the stream knows its key."""
    first = reader.with_key(stream, origin.key) if origin.key else None
    if first and first.request != salted_digest(first.salt, origin.request):
        raise KeyReused(origin.key)
    return first


def repeated(table: str, origin: Origin) -> Outcome | None:
    first = first_under(table, origin)
    return Outcome(states.current(table), first, _refusal_in(first)) if first else None


def insist(table: str, act: Act, origin: Origin, now: datetime | None = None) -> TableState:
    """Enter an act for a caller to whom a refusal is an error."""
    outcome = enter(table, act, origin, now)
    if outcome.refusal:
        raise outcome.refusal
    return outcome.state


def decide(
    state: TableState, act: Act, origin: Origin, now: datetime
) -> tuple[list[Link], Outcome]:
    try:
        if origin.call:
            origin = mistakes.with_approval_of_call(state, act, origin)
        if origin.asks:  # a trial run, so that nobody is called to what would be refused anyway
            _write_all(state, policy.admit(state, act, origin._replace(approver=-1)), origin, now)
            acts = [Act("call", {"kind": act.kind, "entry": act.entry})]
        else:
            acts = policy.admit(state, act, origin)
        links, after = _write_all(state, acts, origin, now)
        return links, Outcome(after, links[-1].record, _refusal_in(links[-1].record))
    except Refusal as refusal:
        entry = {"attempt": act.kind, **act.entry, **refusal.as_data()}
        new, after = _write(state, Act("refusal", entry), origin, now)
        return [new], Outcome(after, new.record, refusal)


def _write_all(
    state: TableState, acts: list[Act], origin: Origin, now: datetime
) -> tuple[list[Link], TableState]:
    links = []
    for act in acts:
        new, state = _write(
            state, act, origin if act is acts[-1] else origin._replace(key=None), now
        )
        links.append(new)
    return links, state


def _signed(record: Record, origin: Origin) -> Record:
    return record._replace(
        by=origin.staff,
        approver=origin.approver,
        reason=origin.reason,
        device=origin.device,
        device_time=timestamp(origin.device_time) if origin.device_time else None,
        key=origin.key,
        request=salted_digest(record.salt, origin.request) if origin.key else None,
    )


def _write(state: TableState, act: Act, origin: Origin, now: datetime) -> tuple[Link, TableState]:
    record = _signed(draft(state.table, state.head, *act, now), origin)._replace(
        shift=state.shift if act.kind == "refusal" else act.entry.get("shift", state.shift),
        by=origin.staff or state.dealer,
    )
    after = fold.apply(state, record)
    if state.current and after.current and act.kind in STEP_KINDS:
        record = record._replace(
            subject=after.current.id,
            step=after.current.step,
            status=None if after.current.is_open else after.current.status,
            paid=after.current.paid_since(state.current) or None,
            taken_back=state.current.paid_since(after.current) or None,
        )
    elif after.current and _is_about_round(act, after):
        record = record._replace(subject=after.current.id, step=after.current.step)
    new = link(record)
    return new, after._replace(head=new.head)


def _is_about_round(act: Act, after: TableState) -> bool:
    if after.open_round:
        return act.kind in ("round", "refusal", "stray", "fate", "call", "answer", "dealer")
    # A card too many belongs with the round that it followed.
    asked = act.entry.get("attempt" if act.kind == "refusal" else "kind")
    return after.shift is not None and act.kind in ("refusal", "call") and asked in STEP_KINDS


def _refusal_in(record: Record) -> Refusal | None:
    if record.kind == "refusal":
        return Refusal.from_data(record.entry)
    if record.kind == "stray":
        return Refusal("card-held", "The card is on record. Say what became of it.")
    return None
