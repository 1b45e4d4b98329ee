"""Starting background jobs and running them. Their rows are the to-do list."""

import logging
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from audit.core.documents.download import File
from audit.core.jobs.work import Work
from audit.models import BackgroundJob
from tables.api.problems import DATABASE_AWAY
from tables.errors import Refusal
from tables.floor import job_requests
from tables.models import House, Staff
from tables.trail import locks
from tables.wording.messages import message_of

logger = logging.getLogger(__name__)

KEPT = timedelta(days=1)
TRIES = 5  # a job that kills its worker must not do so for ever

WAITING = BackgroundJob.objects.filter(finished=None).order_by("asked")


def start(work: Work, by: Staff) -> BackgroundJob:
    """Queue some work, and return its job. A second click finds the job of the first."""
    same = {"by": by, "language": translation.get_language(), "work": msgspec.to_builtins(work)}
    job = WAITING.filter(**same).first() or BackgroundJob.objects.create(**same)
    transaction.on_commit(lambda: job_requests.request("audit.jobs"))
    return job


def do_all() -> None:
    for job in WAITING.all():
        do(job)


def do(job: BackgroundJob) -> bool:
    """Run a job. Return False if another of its line is running."""
    work, row = Work.of_job(job), WAITING.filter(pk=job.pk)
    with locks.alone(f"background {work.line}") as ours:
        if ours and row.update(tries=job.tries + 1):
            with translation.override(job.language), timezone.override(House.current().zone):
                outcome = _outcome(job, work)
            row.update(finished=timezone.now(), **outcome)
    return ours


def _outcome(job: BackgroundJob, work: Work) -> dict[str, object]:
    row = WAITING.filter(pk=job.pk)
    failed = {"failed": True, "message": _("It could not be done. The server's log says why.")}
    try:
        if job.tries >= TRIES:
            raise RuntimeError(f"It was cut off {TRIES} times.")
        made = work.do(job, lambda part: row.update(progress=part))
    except Refusal as refusal:
        return failed | {"message": message_of(refusal)}
    except DATABASE_AWAY:
        raise  # it is taken up again
    except Exception:
        logger.exception("The background job %s failed.", job)
        return failed
    if isinstance(made, File):
        return {"content": made.content, "file_name": made.name, "content_type": made.content_type}
    return {"message": made}


def tidy() -> None:
    BackgroundJob.objects.filter(finished__lt=timezone.now() - KEPT).delete()
