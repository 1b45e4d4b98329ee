"""Mailing the last gaming day's report."""

from datetime import datetime, timedelta

from django.core.mail import EmailMessage

from audit.core.documents import download
from audit.core.documents.document import shown
from audit.core.period import Period
from audit.models import Job
from audit.reports import pit
from tables.models import House, Policy

JOB = "mail"


def is_due(now: datetime) -> bool:
    house, policy = House.current(), Policy.objects.get()
    day = house.gaming_day(now) + timedelta(days=policy.mail_at < house.day_starts)
    moment = datetime.combine(day, policy.mail_at, house.zone)
    done = Job.objects.filter(name=JOB, succeeded__gte=house.start_of(house.gaming_day(now)))
    return bool(policy.recipients) and now >= moment and not done.exists()


def send(now: datetime) -> None:
    day = House.current().gaming_day(now) - timedelta(days=1)
    document = pit.document(Period(day, day))
    body = "\n".join(f"{label}: {shown(value)}" for label, value in document.headlines)
    subject = " ".join(f"{document.title}: {document.subtitle}".split())
    message = EmailMessage(subject, body, to=Policy.objects.get().recipients)
    files = {format: download.rendered(document, format) for format in ("pdf", "xlsx")}
    for format, content in files.items():
        message.attach(f"{document.file_name}.{format}", content, download.FORMATS[format])
    message.send()
    for format, content in files.items():
        download.record_export(f"{document.file_name}.{format}, by mail", content, None)
