"""Starting errands and doing them. Their rows are the to-do list."""

import logging
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from audit.errands import kinds
from audit.exports.download import File
from audit.jobs import locks
from audit.models import Errand
from tables.api.problems import DATABASE_AWAY
from tables.blackjack.refusals import Refusal
from tables.floor import job_requests
from tables.models import House, Staff
from tables.wording.speech import said

logger = logging.getLogger(__name__)

KEPT = timedelta(days=1)
TRIES = 5  # an errand that kills its worker must not do so for ever

WAITING = Errand.objects.filter(finished=None).order_by("asked")


def start(work: kinds.Work, by: Staff) -> Errand:
    """A second click finds the errand of the first."""
    same = {"by": by, "language": translation.get_language(), "work": msgspec.to_builtins(work)}
    errand = WAITING.filter(**same).first() or Errand.objects.create(**same)
    transaction.on_commit(lambda: _begin(errand))
    return errand


def _begin(errand: Errand) -> None:
    if not (kinds.of(errand).is_quick() and do(errand)):
        job_requests.request("audit.errands")


def do_all() -> None:
    for errand in WAITING.all():
        do(errand)


def do(errand: Errand) -> bool:
    """False if another of its line is being done."""
    work, row = kinds.of(errand), WAITING.filter(pk=errand.pk)
    with locks.alone(f"errand {work.line}") as ours:
        if ours and row.update(tries=errand.tries + 1):
            with translation.override(errand.language), timezone.override(House.current().zone):
                outcome = _outcome(errand, work)
            row.update(finished=timezone.now(), **outcome)
    return ours


def _outcome(errand: Errand, work: kinds.Work) -> dict[str, object]:
    row = WAITING.filter(pk=errand.pk)
    failed = {"failed": True, "message": _("It could not be done. The server's log says why.")}
    try:
        if errand.tries >= TRIES:
            raise RuntimeError(f"It was cut off {TRIES} times.")
        made = work.do(errand, lambda part: row.update(progress=part))
    except Refusal as refusal:
        return failed | {"message": said(refusal)}
    except DATABASE_AWAY:
        raise  # it is taken up again
    except Exception:
        logger.exception("The errand %s failed.", errand)
        return failed
    if isinstance(made, File):
        return {"content": made.content, "file_name": made.name, "content_type": made.content_type}
    return {"message": made}


def tidy() -> None:
    Errand.objects.filter(finished__lt=timezone.now() - KEPT).delete()
