"""The steps of a dispute. Each holds the house's lock, so two cannot cross."""

import secrets
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone

from audit.disputes.case import PREFIX, Case
from audit.models import Attachment
from audit.rounds.stored import StoredRound
from tables import money
from tables.blackjack.refusals import Refusal
from tables.floor import book
from tables.floor.acts import Act, Origin
from tables.models import HOUSE_STREAM, Event, House, Note, Policy, Staff
from tables.trail import writer
from tables.trail.records import Data

MAX_FILE = 10 * 1024 * 1024
MAX_FILES = 30 * 1024 * 1024  # for one dispute, so that its bundle stays within its own limit
DAYS_TO_DECIDE = 7
CAGE = "cage"


@transaction.atomic
def open_dispute(
    by: Staff,
    round: str,
    seat: int,
    amount: int,
    claim: str,
    patron: str = "",
    due: date | None = None,
    origin: Origin | None = None,
    now: datetime | None = None,
) -> Case:
    writer.lock_house()
    if StoredRound.find(round) is None:
        raise Refusal("no-such-round", "There is no such round.")
    now = now or timezone.now()
    today = House.current().gaming_day(now)
    if due and due < today:
        raise Refusal("past-due", "The due date has passed already.")
    number = Event.objects.filter(stream=HOUSE_STREAM, kind="dispute-opened").count() + 1
    entry = {
        "round": round,
        "seat": seat,
        "amount": money.stored(amount),
        "claim": Note.keep(claim),
    }
    entry["due"] = (due or date.fromordinal(today.toordinal() + DAYS_TO_DECIDE)).isoformat()
    entry |= {"patron": Note.keep(patron)} if patron else {}
    return _record(number, "dispute-opened", entry, by, now, origin)


@transaction.atomic
def add_note(number: int, by: Staff, text: str) -> Case:
    _locked(number)
    return _record(number, "dispute-note", {"note": Note.keep(text)}, by)


@transaction.atomic
def add_what_if(number: int, by: Staff, supposed: Data, text: str) -> Case:
    _locked(number)
    return _record(number, "dispute-what-if", supposed | {"note": Note.keep(text)}, by)


@transaction.atomic
def attach(number: int, by: Staff, name: str, content: bytes) -> Case:
    held = sum(record.entry["size"] for record in _locked(number).of_kind("dispute-file"))
    if len(content) > MAX_FILE or held + len(content) > MAX_FILES:
        raise Refusal("too-large", "A file may be 10 MB at most, and a dispute's files 30 MB.")
    file = Attachment(salt=secrets.token_hex(16), content=content)
    file.digest = file.true_digest()
    file.save(force_insert=True)
    entry = {"file": file.digest, "size": len(content), "name": Note.keep(name)}
    return _record(number, "dispute-file", entry, by)


@transaction.atomic
def settle(number: int, by: Staff, owed: int, reason: str, tray: str) -> Case:
    """A supervisor pays a small claim at once. An auditor still has to decide it."""
    case, limit = _locked(number), Policy.objects.get().dispute_limit
    if case.status != "open":
        raise Refusal("not-open", "Only an open dispute can be settled.")
    if not 0 < owed <= limit:
        raise Refusal(
            "over-limit", "A supervisor may settle for up to {limit}.", limit=money.amount_of(limit)
        )
    stored = StoredRound.find(case.round)
    if stored and by.pk in stored.dealers:
        raise Refusal("own-act", "You dealt in this round, so someone else has to settle it.")
    _record(number, "dispute-settled", {"owed": money.stored(owed), "note": Note.keep(reason)}, by)
    return pay(number, by, tray)


@transaction.atomic
def decide(number: int, by: Staff, upheld: bool, owed: int, reason: str) -> Case:
    case = _locked(number)
    if case.is_decided:
        raise Refusal("decided", "This dispute has been decided.")
    stored = StoredRound.find(case.round)
    if stored and stored.is_open:
        raise Refusal("round-open", "The round is still being played.")
    parties = {r.by for r in (case.opened, *case.of_kind("dispute-settled"))}
    if by.pk in parties | (stored.people if stored else set()):
        raise Refusal("own-act", "You had a part in this, so another auditor has to decide it.")
    if owed and not upheld:
        raise Refusal("nothing-owed", "Nothing is owed on a dispute that is rejected.")
    kind = "dispute-upheld" if upheld else "dispute-rejected"
    return _record(number, kind, {"owed": money.stored(owed), "note": Note.keep(reason)}, by)


@transaction.atomic
def pay(number: int, by: Staff, source: str) -> Case:
    """Pay what is owed, from a table's tray or from the cage."""
    case = _locked(number)
    if not case.unpaid:
        raise Refusal("nothing-owed", "Nothing is owed on this dispute.")
    entry: Data = {"amount": money.stored(case.unpaid), "from": source}
    if source != CAGE:
        payment = Act("dispute-payment", {"dispute": number, "amount": entry["amount"]})
        entry["tray_shift"] = book.insist(source, payment, Origin(by.pk)).shift
    return _record(number, "dispute-paid", entry, by)


def _locked(number: int) -> Case:
    writer.lock_house()
    case = Case.find(number)
    if case is None:
        raise Refusal("no-such-dispute", "There is no such dispute.")
    return case


def _record(
    number: int,
    kind: str,
    entry: Data,
    by: Staff,
    now: datetime | None = None,
    origin: Origin | None = None,
) -> Case:
    book.enter_at_house(
        Act(kind, entry), (origin or Origin())._replace(staff=by.pk), f"{PREFIX}{number}", now
    )
    case = _locked(number)
    case.as_row().save()
    return case
