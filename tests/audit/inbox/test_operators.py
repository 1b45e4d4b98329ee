"""What needs an operator is mailed, once, and again each day that it lasts."""

import email.policy
from datetime import timedelta

import pytest
from django.utils import timezone

from audit.core import tasks
from audit.core.tasks import watch
from audit.inbox.tasks import deliver
from audit.integrity.tasks import seal
from audit.models import InboxItem, Job
from casino.backups.tasks import backup
from tables.floor.house import saving
from tables.models import Lineage, Policy
from tests.audit import tampering
from tests.audit.inbox.looking import update_inbox
from tests.audit.reports.test_mailing import mail_server
from tests.served import free_port


@pytest.fixture
def subjects(table, settings):
    """Gives those of the mails that one more look at the house sends."""
    policy = Policy.objects.get()
    policy.alert_to = "operator@example.com"
    saving.save_policy(policy, None)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()

    def watched():
        with mail_server(settings.EMAIL_PORT) as inbox:
            watch()
            update_inbox()
            deliver()
        assert all(each.rcpt_tos == [policy.alert_to] for each in inbox)
        mails = (email.message_from_bytes(each.content, policy=email.policy.SMTP) for each in inbox)
        return sorted(mail["Subject"].partition(": ")[2] for mail in mails)

    return watched


def test_a_failed_check_seal_and_backup_are_each_mailed(
    superuser, table, subjects, settings, tmp_path
):
    seal()
    assert subjects() == []
    tampering.unguard(superuser)
    superuser.execute(
        "DELETE FROM tables_event WHERE stream = 'BJ1' AND seq = %s", [table.state()["seq"]]
    )
    settings.BACKUPS = tmp_path / "a-file"
    settings.BACKUPS.touch()
    for job in (seal, tasks.daily, backup):
        job()
    failed = [f"the {name} job failed" for name in ("backup", "seal", "verify")]
    assert subjects() == failed
    seal()
    assert subjects() == []
    InboxItem.objects.update(mailed=timezone.now() - timedelta(hours=25))
    assert subjects() == failed


def test_a_promotion_is_mailed_once_the_mail_server_is_back(subjects):
    Lineage.objects.update(timeline="0")
    watch()
    update_inbox()
    deliver()
    assert Job.objects.get(name="alerts").error
    Job.objects.update(ran=timezone.now() - timedelta(minutes=2))
    assert subjects() == ["entries may have been lost"]
    InboxItem.objects.update(mailed=timezone.now() - timedelta(hours=25))
    assert subjects() == []
