"""The job that surveys each shoe once it has ended."""

import time
from functools import partial

from django.db.models import QuerySet

from audit.core import indexing
from audit.core.jobs import scheduled
from audit.models import Cursor, Finding, Shoe, Watch
from audit.protection import shoes
from tables.models import HOUSE_STREAM
from tables.trail import reader

_TURN = 60  # seconds. A long history is worked through over many turns.
_BATCH = 5000  # shoes, which is more than a turn can take


@scheduled.task("audit.protection", first=8)
def protect() -> None:
    scheduled.run("protection", partial(work, _TURN))


def work(seconds: float) -> None:
    deadline, head = time.monotonic() + seconds, reader.head(HOUSE_STREAM).seq
    indexing.keep_up()
    # Without all of the house's stream, a finding that was raised before could be raised again.
    is_informed = Cursor.objects.filter(stream=HOUSE_STREAM, seq__gte=head).exists()
    if is_informed and shoes.follow(deadline):
        _survey(deadline)


def _due() -> QuerySet[Shoe]:
    return Shoe.objects.filter(is_due=True).order_by("began")


def _survey(deadline: float) -> None:
    due = list(_due()[:_BATCH])
    stale, bare = Watch.objects.filter(is_stale=True), Finding.objects.filter(exhibit__isnull=True)
    if not (due or stale.exists() or bare.exists()):
        return
    from audit.protection import judging, surveying  # not before: an idle house needs no NumPy

    for shoe in due:
        if time.monotonic() > deadline:
            return
        judging.judge(surveying.survey(shoe))
    for watch in stale:
        surveying.add_up_again(watch)
        judging.judge([watch])
    for finding in bare:
        judging.make_exhibit(finding)
