"""Taking the steps of a dispute. Each holds the house's lock, so two cannot cross."""

import secrets
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from audit.disputes import events
from audit.disputes.case import DISPUTE_PREFIX, Case
from audit.models import Attachment
from audit.rounds.public import StoredRound
from tables.errors import Refusal
from tables.floor import book, preconditions
from tables.floor.failover import breaks
from tables.floor.kinds import Sender
from tables.floor.tray.cash import DisputePaidFromTray, DisputePaymentReturned
from tables.models import House, Note, Staff
from tables.records.envelope import Data
from tables.trail import writer
from tables.wording.money import stored

DAYS_TO_DECIDE = 7


@transaction.atomic
def open_dispute(
    by: Staff,
    round: str,
    seat: int,
    amount: int,
    claim: str,
    patron: str = "",
    due: date | None = None,
    sender: Sender | None = None,
    now: datetime | None = None,
) -> Case:
    writer.lock_house()
    now = now or timezone.now()
    today = House.current().gaming_day(now)
    opened = events.DisputeOpened(
        round,
        seat,
        stored(amount),
        Note.keep(claim),
        due or today + timedelta(days=DAYS_TO_DECIDE),
        Note.keep(patron) if patron else None,
    )
    opened.check(events.DisputeState(), by.pk)
    if opened.due < today:
        raise Refusal("past-due", "The due date has passed already.")
    number = breaks.next_number("dispute")
    return _record(number, opened, (sender or Sender())._replace(staff=by.pk), now)


@transaction.atomic
def add_note(number: int, by: Staff, text: str) -> Case:
    return _take(number, events.NoteAdded(Note.keep(text)), by)


@transaction.atomic
def add_what_if(number: int, by: Staff, supposed: Data, text: str) -> Case:
    return _take(number, events.WhatIfAdded.from_stored(supposed | {"note": Note.keep(text)}), by)


@transaction.atomic
def attach(number: int, by: Staff, name: str, content: bytes) -> Case:
    file = Attachment(salt=secrets.token_hex(16), content=content)
    file.digest = file.true_digest()
    case = _take(number, events.FileAttached(file.digest, len(content), Note.keep(name)), by)
    file.save(force_insert=True)
    return case


@transaction.atomic
def settle(number: int, by: Staff, owed: int, reason: str, tray: str) -> Case:
    _take(number, events.DisputeSettled(stored(owed), Note.keep(reason)), by)
    return pay(number, by, tray)


@transaction.atomic
def decide(number: int, by: Staff, upheld: bool, owed: int, reason: str) -> Case:
    decision = events.DisputeUpheld if upheld else events.DisputeRejected
    return _take(number, decision(stored(owed), Note.keep(reason)), by)


@transaction.atomic
def amend(number: int, by: Staff, second: Staff, upheld: bool, owed: int, reason: str) -> Case:
    amended = events.DecisionAmended(stored(owed), Note.keep(reason), upheld)
    amended.check(case := _locked(number), by.pk)
    _must_be_impartial(second, by, case)
    return _record(number, amended, Sender(by.pk, approver=second.pk))


@transaction.atomic
def pay(number: int, by: Staff, source: str) -> Case:
    """Pay what is owed, from a table's tray or from the cage."""
    case = _locked(number)
    paid = events.DisputePaid(stored(case.unpaid), source)
    paid.check(case, by.pk)
    if source != events.CAGE:
        from_tray = DisputePaidFromTray(number, paid.amount)
        paid.tray_shift = book.enter_or_raise(source, from_tray, Sender(by.pk)).shift
    return _record(number, paid, Sender(by.pk))


@transaction.atomic
def take_back(
    number: int,
    by: Staff,
    second: Staff,
    paid_from: events.Source,
    amount: int,
    returned: bool,
    reason: str,
) -> Case:
    """Take a payment back.

    Chips that a player gives back go into the table's open tray. A payment that was never made
    comes off the shift that it was booked in, whose report then gets a new version.
    """
    case, (source, shift), note = _locked(number), paid_from, Note.keep(reason)
    taken = events.PaymentTakenBack(stored(amount), source, shift, note=note, returned=returned)
    taken.check(case, by.pk)
    _must_be_impartial(second, by, case)
    sender = Sender(by.pk, approver=second.pk)
    if source != events.CAGE:
        to_tray = DisputePaymentReturned(number, taken.amount, shift=None if returned else shift)
        book.enter_or_raise(source, to_tray, sender._replace(reason=note))
    return _record(number, taken, sender)


def _must_be_impartial(second: Staff, by: Staff, case: Case) -> None:
    if second == by:
        raise preconditions.own_act()
    round = StoredRound.find(case.round)
    if round and second.pk in round.people:
        raise Refusal("own-act", "The second person had a part in this round. Ask someone else.")


def _locked(number: int) -> Case:
    writer.lock_house()
    case = Case.find(number)
    if case is None:
        raise Refusal("no-such-dispute", "There is no such dispute.")
    return case


def _take(number: int, step: events.DisputePayload, by: Staff) -> Case:
    step.check(_locked(number), by.pk)
    return _record(number, step, Sender(by.pk))


def _record(
    number: int, step: events.DisputePayload, sender: Sender, now: datetime | None = None
) -> Case:
    book.enter_at_house(step, sender, f"{DISPUTE_PREFIX}{number}", now)
    case = _locked(number)
    case.as_row().save()
    return case
