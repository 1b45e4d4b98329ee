"""Mailing the items that need an operator to "Mail alerts to", at once and then daily."""

from collections.abc import Iterator
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import Q
from django.utils import timezone

from audit.inbox.kinds import KINDS, Kind
from audit.models import InboxItem, Job
from tables.models import House, Policy

JOB = "alerts"
_REMINDER, _RETRY = timedelta(days=1), timedelta(minutes=1)


def is_due() -> bool:
    has_just_failed = Job.objects.filter(name=JOB, failures__gt=0, ran__gt=timezone.now() - _RETRY)
    return bool(Policy.objects.get().alerted) and not has_just_failed.exists() and any(_unmailed())


def send() -> None:
    for item, (what, body) in _unmailed():
        subject = " ".join(f"Pitbook at {House.current().name}: {what}".split())
        EmailMessage(subject, body.strip(), to=Policy.objects.get().alerted).send()
        InboxItem.objects.filter(pk=item.pk).update(mailed=timezone.now())


def _unmailed() -> Iterator[tuple[InboxItem, tuple[str, str]]]:
    kinds = [n for n, kind in KINDS.items() if type(kind).operators_mail is not Kind.operators_mail]
    due = Q(mailed=None) | Q(mailed__lt=timezone.now() - _REMINDER)
    for item in InboxItem.objects.filter(due, kind__in=kinds, closed=None):
        if mail := KINDS[item.kind].operators_mail(item):
            yield item, mail
