"""Mailing the morning page, with the day's results attached."""

from datetime import datetime, timedelta

from django.core.mail import EmailMessage

from audit.core.documents import download
from audit.core.documents.document import Section, shown
from audit.core.period import Period
from audit.models import Job
from audit.reports import pit
from audit.reports.morning import Morning
from audit.shifts.public import update_results
from tables.models import House, Policy, Role, Staff

JOB = "mail"


def is_due(now: datetime) -> bool:
    house, policy = House.current(), Policy.objects.get()
    day = house.gaming_day(now) + timedelta(days=policy.mail_at < house.day_starts)
    moment = datetime.combine(day, policy.mail_at, house.zone)
    done = Job.objects.filter(name=JOB, succeeded__gte=house.start_of(house.gaming_day(now)))
    return bool(policy.recipients) and now >= moment and not done.exists()


def send(now: datetime) -> None:
    day = House.current().gaming_day(now) - timedelta(days=1)
    update_results(Period(day, day).shifts)
    morning = Morning(Period(day, day), Staff(roles=[Role.MANAGER]), patrons=None).document()
    document, body = pit.document(Period(day, day)), "\n\n".join(map(_as_text, morning.sections))
    subject = " ".join(f"{morning.title}: {morning.subtitle}".split())
    message = EmailMessage(subject, body, to=Policy.objects.get().recipients)
    files = {format: download.rendered(document, format) for format in ("pdf", "xlsx")}
    for format, content in files.items():
        message.attach(f"{document.file_name}.{format}", content, download.FORMATS[format])
    message.send()
    for format, content in files.items():
        download.record_export(f"{document.file_name}.{format}, by mail", content, None)


def _as_text(section: Section) -> str:
    """Return a section with a line for each row. Cells after the second go in brackets, named."""
    lines = []
    for label, value, *others in section.rows:
        more = zip(section.columns[2:], map(shown, others), strict=True)
        aside = "; ".join(f"{name}: {text}" for name, text in more if text)
        lines.append(f"{shown(label)}: {shown(value)}" + f" ({aside})" * bool(aside))
    return "\n".join(filter(None, [section.title.upper(), *lines, section.note]))
