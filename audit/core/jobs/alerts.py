"""Mailing what needs an operator, to whoever the house's policy names."""

from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.utils import timezone

from audit.models import Job
from tables.floor.failover import breaks
from tables.models import House, Policy
from tables.records.envelope import Record

JOB = "alerts"
WATCHED = ("verify", "seal", "backup", "archive")
_REMINDER, _RETRY = timedelta(days=1), timedelta(minutes=1)


def are_due() -> bool:
    has_just_failed = Job.objects.filter(name=JOB, failures__gt=0, ran__gt=timezone.now() - _RETRY)
    if not Policy.objects.get().alerted or has_just_failed.exists():
        return False
    return _untold().exists() or _new_break() is not None


def send() -> None:
    """Mail each new failure, in English like the log and the commands that it names."""
    for job in _untold():
        last = f"It last succeeded at {job.succeeded:%F %R} UTC." if job.succeeded else ""
        _mail(f"the {job.name} job failed", f"{job.error}\n\n{last}")
        Job.objects.filter(pk=job.pk).update(told=timezone.now())
    if record := _new_break():
        noticed = breaks.BreakNoticed.of(record)
        _mail("entries may have been lost", "\n\n".join([noticed.sentence(), *noticed.to_check()]))


def _untold() -> QuerySet[Job]:
    failing = Job.objects.filter(name__in=WATCHED, failures__gt=0)
    return failing.filter(Q(told=None) | Q(told__lt=timezone.now() - _REMINDER))


def _new_break() -> Record | None:
    record = breaks.unchecked()
    is_told = record and Job.objects.filter(name=JOB, succeeded__gte=record.moment).exists()
    return None if is_told else record


def _mail(what: str, body: str) -> None:
    subject = " ".join(f"Pitbook at {House.current().name}: {what}".split())
    EmailMessage(subject, body.strip(), to=Policy.objects.get().alerted).send()
