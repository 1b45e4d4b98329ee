import email.policy
from contextlib import contextmanager
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from audit.core import tasks
from audit.models import Job
from audit.reports import mailing
from tables.floor.house import saving
from tables.models import Policy
from tests.audit.books import example
from tests.audit.downloads import pdf_text, xlsx_rows
from tests.audit.inbox.looking import update_inbox
from tests.served import free_port

RECIPIENTS = ["pit@example.com", "finance@example.com"]


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(envelope)
        return "250 OK"


@contextmanager
def mail_server(port):
    inbox = Inbox()
    server = Controller(inbox, hostname="127.0.0.1", port=port)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


@pytest.fixture
def port(house, settings, monkeypatch):
    """That of the house's mail server, on the morning after the manual's example."""
    example(house)
    policy = Policy.objects.get()
    policy.mail_to, policy.mail_at = ", ".join(RECIPIENTS), house.row.day_starts
    saving.save_policy(policy, None)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    morning = house.row.start_of(house.row.gaming_day(timezone.now()) + timedelta(days=1))
    monkeypatch.setattr(timezone, "now", lambda: morning + timedelta(minutes=1))
    return settings.EMAIL_PORT


def test_the_days_report_is_mailed_once(port):
    with mail_server(port) as inbox:
        tasks.daily()
        tasks.daily()
    [envelope] = inbox
    message = email.message_from_bytes(envelope.content, policy=email.policy.default)
    assert envelope.rcpt_tos == RECIPIENTS
    assert "Test house" in message["Subject"]
    assert "Win: 1,300.00" in message.get_body().get_content()
    pdf, xlsx = (part.get_content() for part in message.iter_attachments())
    assert "1,300.00" in pdf_text(pdf)
    assert any(1300 in row for row in xlsx_rows(xlsx))
    assert not mailing.is_due(timezone.now())


def test_a_report_that_could_not_be_mailed_is_said_so_and_goes_later(office, port):
    tasks.daily()
    update_inbox()
    assert "refused" in office("manager").get("/admin/").text
    with mail_server(port) as inbox:
        tasks.daily()
    assert (len(inbox), Job.objects.get(name=mailing.JOB).error) == (1, "")
