"""Erasing a person. Their play and their acts stay in the trail, under a number with no name."""

from datetime import datetime, timedelta
from math import ceil

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

from audit.core import indexing
from audit.core.documents.document import shown
from audit.core.people import note_digests
from audit.disputes.events import FileAttached
from audit.disputes.public import Case
from audit.models import Attachment, BackgroundJob, CashCase, Dispute, Loan, Payment, Upload, Visit
from audit.patrons import personal_data
from audit.patrons.events import PersonErased
from audit.patrons.personal_data import Person
from tables.errors import Refusal
from tables.floor import book
from tables.floor.house.descriptions import StaffSaved
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.models import HOUSE_STREAM, Event, House, Note, Patron, Policy, Staff, StaffToken
from tables.models.patron import ERASED
from tables.trail import writer


def check(person: Person, now: datetime) -> None:
    """Raise a Refusal that says why, if this person cannot be erased yet."""
    last = _check_patron(person, now) if isinstance(person, Patron) else _check_staff(person)
    if open := personal_data.findings(person).filter(closed=None).first():
        raise Refusal("finding-open", "Finding {number} is still open.", number=open.pk)
    unfinished = Dispute.objects.filter(Q(status__in=("open", "settled")) | Q(unpaid__gt=0))
    theirs = {case.number for case in personal_data.disputes(person)}
    for case in Case.on_rounds(unfinished.values_list("round", flat=True)):
        if case.is_decided and not case.unpaid:
            continue
        if (
            case.number in theirs
            or personal_data.notes(person, note_digests(case.records)).exists()
        ):
            raise Refusal("dispute-open", "Dispute {number} is still open.", number=case.number)
    kept = timedelta(days=ceil(365.25 * Policy.objects.get().years_kept))
    if last and (until := last + kept) > now:
        day = shown(until.astimezone(House.current().zone).date())
        raise Refusal("retained", "The house keeps these records until {day}.", day=day)


def _check_patron(patron: Patron, now: datetime) -> datetime | None:
    """Refuse if the patron cannot be erased. Otherwise return when they last played or paid."""
    own = Q(patron__in=patron.ids)
    if patron.has_exclusion(now):
        raise Refusal("excluded", "Their exclusion could not be kept without their details.")
    if Visit.objects.filter(own, closed=None).exists():
        raise Refusal("seated", "They are still at a table.")
    if Loan.objects.filter(own, owed__gt=0).exists():
        raise Refusal("marker-owed", "They still owe money on a marker.")
    if CashCase.objects.filter(own, closed=None).exists():
        raise Refusal("case-open", "A cash case about them is open.")
    lasts = (
        Visit.objects.filter(own).aggregate(last=Max("closed"))["last"],
        Payment.objects.filter(own).aggregate(last=Max("time"))["last"],
    )
    return max(filter(None, lasts), default=None)


def _check_staff(staff: Staff) -> datetime | None:
    """Refuse if they still work here. Otherwise return when they were switched off."""
    if staff.is_active:
        raise Refusal("active", "They still work here. Switch them off first.")
    saved = Event.objects.filter(stream=HOUSE_STREAM, kind=StaffSaved.kind).order_by("-seq")
    return next((r.moment for r in saved.records() if StaffSaved.of(r).id == staff.pk), None)


def erase(person: Person, sender: Sender) -> None:
    indexing.catch_up(30)
    found = list(
        personal_data.notes(person).values_list("pk", flat=True)
    )  # slow, so before the lock
    with transaction.atomic():
        writer.lock_house()
        person.refresh_from_db()
        check(person, timezone.now())
        notes, _kinds = Note.objects.filter(pk__in=found).delete()
        BackgroundJob.objects.exclude(finished=None).delete()  # their files may hold the name
        Upload.objects.all().delete()  # and so may a list that has been previewed
        if isinstance(person, Patron):
            _erase_patron(person)
            erased, subject = PersonErased(notes, person.pk), register.subject(person.pk)
        else:
            _erase_staff(person)
            erased, subject = PersonErased(notes, staff=person.pk), f"staff-{person.pk}"
        book.enter_at_house(erased, sender, subject)


def _erase_patron(patron: Patron) -> None:
    attached = (
        r for case in personal_data.disputes(patron) for r in case.of_kind(FileAttached.kind)
    )
    Attachment.objects.filter(pk__in=[FileAttached.of(r).file for r in attached]).delete()
    for row in Patron.objects.filter(pk__in=patron.ids):
        kept = {"merged_into_id": row.merged_into_id, "created": row.created}
        Patron(row.pk, card=f"{ERASED}{row.pk}", **kept).save()


def _erase_staff(staff: Staff) -> None:
    AccessAttempt.objects.all().delete()  # it holds what was typed, and is only of the last minutes
    own = Q(content_type__model="staff", object_id=str(staff.pk))  # under earlier names too
    mentions, logged = (
        personal_data.Mentions(staff),
        LogEntry.objects.values_list("pk", "object_repr"),
    )
    tokens = [str(id) for id in StaffToken.objects.filter(staff=staff).values_list("pk", flat=True)]
    own |= Q(content_type__model="stafftoken", object_id__in=tokens)
    naming = [id for id, text in logged.iterator() if mentions.are_in(text)]
    LogEntry.objects.filter(own | Q(pk__in=naming)).delete()
    TOTPDevice.objects.filter(user=staff).delete()
    StaffToken.objects.filter(staff=staff).update(name="-")
    staff.channels.update(address="")
    staff.username, staff.name = f"{ERASED}{staff.pk}".lower(), f"#{staff.pk}"
    staff.number, staff.pin, staff.language, staff.last_login = None, "", "", None
    staff.licence, staff.licence_until = "", None
    staff.set_unusable_password()
    staff.save()
