"""The one write path of a table: decide from its state, append, and only then answer."""

import random
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.db import OperationalError, transaction
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from tables.blackjack.money import format_amount
from tables.errors import Refusal
from tables.floor import clocks, lone_working, preconditions, states
from tables.floor.approvals import ActRefused, SupervisorCalled, with_approval_of_call
from tables.floor.kinds import Sender, TablePayload
from tables.floor.snapshots import carry_if_overdue
from tables.floor.state import TableState, not_dealt_here
from tables.models import HOUSE_STREAM, Device
from tables.records.envelope import (
    REQUEST_DIGITS,
    Link,
    Record,
    draft,
    link,
    salted_digest,
    timestamp,
)
from tables.records.payloads import HousePayload
from tables.trail import reader, writer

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
    """A device's token that was read from the cache, and has since been revoked."""


class TooEarly(Exception):
    """A lost entry that came after others, which another device has yet to send again."""


class TooManyRefusals(Exception):
    pass


def enter(table: str, act: TablePayload, sender: Sender, now: datetime | None = None) -> Outcome:
    """Record an act or its refusal, exactly once for each key."""
    state = states.current(table) if sender.place else states.last_known(table)
    for attempt in range(ATTEMPTS):
        links, outcome = decide(state, act, sender, now or timezone.now())
        is_noise = sender.muted and outcome.record.kind == ActRefused.kind
        if not is_noise and writer.append(links, sender.token):
            states.remember(outcome.state)
            return outcome
        if sender.token and not Device.objects.filter(digest=sender.token, revoked=False).exists():
            raise Revoked
        if earlier := repeated(table, sender):
            return earlier
        if is_noise and attempt:
            raise TooManyRefusals
        if attempt:  # the first miss is usually just a stale memory, not a race
            time.sleep(random.uniform(0, attempt / 1000))
        state = states.current(table)
    raise TableBusy(table)


class Entry(NamedTuple):
    """The arguments of `enter`."""

    table: str
    act: TablePayload
    sender: Sender


def enter_together(entries: Sequence[Entry]) -> list[Outcome | None]:
    """Try each entry once, in one commit. Return None for any that needs `enter` to retry it."""
    now, outcomes = timezone.now(), list[Outcome | None]()
    appends: dict[str, writer.PendingAppend] = {}
    for table, act, sender in entries:
        outcome = None
        if table not in appends and not sender.muted:
            with suppress(Exception):  # `enter` raises it again, to its own caller alone
                links, outcome = decide(states.last_known(table), act, sender, now)
                appends[table] = writer.PendingAppend(links, sender.token)
        outcomes.append(outcome)
    try:
        added = writer.append_each(appends.values()) if appends else set()
    except OperationalError as error:
        if not isinstance(error.__cause__, LockNotAvailable):
            raise
        added = set()
    outcomes = [each if each and each.state.table in added else None for each in outcomes]
    for outcome in filter(None, outcomes):
        states.remember(outcome.state)
    return outcomes


def enter_at_house(
    act: HousePayload,
    sender: Sender,
    subject: str | None = None,
    now: datetime | None = None,
) -> Record:
    """Add an event to the house's stream. It has no state to decide from, only a lock."""
    return enter_all_at_house([act], sender, subject, now)[-1]


@transaction.atomic
def enter_all_at_house(
    acts: Sequence[HousePayload],
    sender: Sender,
    subject: str | None = None,
    now: datetime | None = None,
) -> list[Record]:
    """Add events to the house's stream in a few statements. A sender with a key may add one."""
    writer.lock_house()
    head, now, links = reader.head(HOUSE_STREAM), now or timezone.now(), []
    for act in acts:
        act.must_read_back(stored := act.as_stored())
        record = _signed(draft(HOUSE_STREAM, head, act.kind, stored, now), sender)
        links.append(link(record._replace(subject=subject)))
        head = links[-1].head
    if not _append_long(links):
        raise KeyReused(sender.key)
    return [each.record for each in links]


@transaction.atomic
def enter_at_tables(
    tables: Collection[str],
    checked: Callable[[Collection[str]], Mapping[str, list[TablePayload]]],
    sender: Sender,
) -> None:
    """Add events to many tables, all or none. `checked` returns those of the tables that it gets.

    It is called again for any table that has moved on meanwhile. A table's cards wait from its
    insert until the commit, and fills wait for the lock, so every event is made ready first.
    """
    for _attempt in range(ATTEMPTS):
        known, now = {table: states.current(table) for table in tables}, timezone.now()
        ready = {
            table: _write_all(known[table], events, sender, now)[0]
            for table, events in checked(tables).items()
        }
        writer.lock_house()
        if not (tables := [table for table, links in ready.items() if not _append_long(links)]):
            return
    raise TableBusy


def _append_long(links: Sequence[Link]) -> bool:
    """Append more events than one statement can take. Call it inside a transaction."""
    return all(writer.append(links[first : first + 500]) for first in range(0, len(links), 500))


def last_at_house() -> Record:
    """Return the house's last event. The caller must hold the house's lock."""
    seq = reader.head(HOUSE_STREAM).seq
    return next(reader.links(HOUSE_STREAM, seq, seq)).record


def first_under(stream: str, sender: Sender) -> Record | None:
    """Return the event that has the sender's idempotency key, or None if the key is new.

    Raise KeyReused if that event came from another request.
    """
    first = reader.with_key(stream, sender.key) if sender.key else None
    if first and (first.request or "")[:REQUEST_DIGITS] != _request_digest(first, sender):
        raise KeyReused(sender.key)
    return first


def repeated(table: str, sender: Sender) -> Outcome | None:
    """Return the first attempt's outcome if this request is a retry, or else None."""
    first = first_under(table, sender)
    return first and Outcome(states.current(table), first, TablePayload.of(first).refusal())


def enter_or_raise(
    table: str, act: TablePayload, sender: Sender, now: datetime | None = None
) -> TableState:
    """Record an act and return the table's state. If it is refused, raise the refusal."""
    outcome = enter(table, act, sender, now)
    if outcome.refusal:
        raise outcome.refusal
    return outcome.state


def decide(
    state: TableState, act: TablePayload, sender: Sender, now: datetime
) -> tuple[list[Link], Outcome]:
    """Return the events that an act or its refusal becomes, and the outcome. Nothing is stored."""
    act, sender = act.addressed(state, sender), sender._replace(received=now)
    if sender.queued:
        sender = sender._replace(happened=clocks.happened(state, sender, now))
    if sender.seen:
        states.must_have(state, sender.seen)
    try:
        if sender.call:
            sender = with_approval_of_call(state, act, sender)
        if sender.asks:  # a trial run, so that nobody is called to what would be refused anyway
            approved = sender._replace(approver=lone_working.ANYONE)
            _write_all(state, admit(state, act, approved), sender, now)
            events: list[TablePayload] = [SupervisorCalled(act.kind, act.as_stored())]
        else:
            events, sender = lone_working.admitted(state, sender, partial(admit, state, act))
        links, after = _write_all(state, events, sender, now)
        if sender.place and not _is_back_in_place(sender.place, state, after):
            raise _stale()
        return links, Outcome(after, links[-1].record, events[-1].refusal())
    except Refusal as refusal:
        if sender.place and state.place < sender.place:
            raise TooEarly from None
        new, after = _write(state, ActRefused.because(refusal, act), sender, now)
        return [new], Outcome(after, new.record, refusal)


def admit(state: TableState, act: TablePayload, sender: Sender) -> list[TablePayload]:
    """Return the events that an act becomes, after the checks for all kinds and then its own."""
    is_counted = state.posted is None
    if is_counted and act.is_dealing:
        raise not_dealt_here()
    if sender.at and not act.is_at(sender.at, state):
        raise _stale()
    if sender.approver and sender.approver == (sender.staff or state.dealer):
        raise preconditions.own_act()
    events = act.check(state, sender)
    return [*carry_if_overdue(state), *events] if is_counted else events


def _stale() -> Refusal:
    return Refusal("stale", "The table has moved on since this was entered.")


def _is_back_in_place(place: tuple[int, int], before: TableState, after: TableState) -> bool:
    """Return whether a lost entry, sent again, leaves play where it did the first time.

    An entry that does not move play, such as a buy-in, may also come later than it did.
    """
    return after.place == place or after.place == before.place > place


def _write_all(
    state: TableState, events: list[TablePayload], sender: Sender, now: datetime
) -> tuple[list[Link], TableState]:
    links = []
    for event in events:
        keyed = sender if event is events[-1] else sender._replace(key=None)
        new, state = _write(state, event, keyed, now)
        links.append(new)
    return links, state


def _signed(record: Record, sender: Sender) -> Record:
    return record._replace(
        by=sender.staff,
        approver=sender.approver,
        reason=sender.reason,
        device=sender.device,
        device_time=timestamp(sender.device_time) if sender.device_time else None,
        happened=timestamp(sender.happened) if sender.happened else None,
        key=sender.key,
        request=_request_digest(record, sender) if sender.key else None,
    )


def _request_digest(record: Record, sender: Sender) -> str:
    return salted_digest(record.salt, sender.request)[:REQUEST_DIGITS]


def _write(
    state: TableState, event: TablePayload, sender: Sender, now: datetime
) -> tuple[Link, TableState]:
    record = _signed(draft(state.table, state.head, event.kind, event.as_stored(), now), sender)
    record = record._replace(shift=event.shift_in(state), by=sender.staff or state.dealer)
    after = event.effect(state, record)
    record = event.completed(record, state, after)
    if sender.alone and (worth := TablePayload.of(record).worth_alone(state)) is not None:
        record = record._replace(alone=format_amount(worth, state.setup.decimals))
    new = link(record)
    event.must_read_back(new.record.entry)
    return new, after._replace(head=new.head)
