"""The jobs that belong to no one capability."""

from datetime import datetime

from django.core.management import call_command
from django.utils import timezone

from audit import capabilities
from audit.core import indexing, resending
from audit.core.jobs import runner, scheduled
from audit.core.jobs.scheduled import INTERVAL
from audit.models import Upload
from tables.edges import store as edge_store
from tables.floor.failover import breaks
from tables.floor.house import saving
from tables.trail import locks


@scheduled.task("audit.follow", first=5)
def follow() -> None:
    with locks.alone("follow", "1min") as ours:
        if ours:
            indexing.catch_up(INTERVAL.total_seconds())


@scheduled.task("audit.jobs", first=6)
def run_background_jobs() -> None:
    runner.do_all()


@scheduled.task("audit.edges", first=9)
def edges() -> None:
    with locks.alone("edges") as ours:
        if ours:
            edge_store.work_out_what_is_asked()


@scheduled.task("audit.watch", first=1.5)
def watch() -> None:
    """Notice a promotion or a restore."""
    with locks.alone("watch") as ours:
        if ours:
            breaks.notice()


@scheduled.task("audit.daily", first=7.5, every=60)
def daily() -> None:
    """Lower the limits to any legal cap that begins today, and run the daily jobs that are due."""
    now = timezone.now()
    saving.lower_to_caps(now=now)
    list(capabilities.modules("tasks"))  # which declare them
    scheduled.run_daily(now)


@scheduled.daily("tidy")
def tidy(now: datetime) -> None:
    call_command("clearsessions")
    runner.tidy()
    resending.forget_old_forms()
    Upload.delete_old()
    edge_store.tidy()
