"""The Celery app. The database is the to-do list, so a message only makes a job happen sooner."""

import gc
import os
import sys
import time
from typing import Any

from celery import Celery, beat, signals
from django.db import connection

from audit import capabilities
from casino.database import idle
from casino.environment import Environment
from casino.processes import broker
from casino.processes.children import lower_priority

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")


class Scheduler(beat.Scheduler):
    """Schedules by the monotonic clock. Celery's own would stall if the wall clock stepped back.

    It stores nothing, so kill -9 corrupts nothing.
    """

    def setup_schedule(self) -> None:
        from audit.core.jobs.scheduled import SCHEDULE  # which needs Django to be set up

        self._schedule = SCHEDULE
        self._pace, now = Environment().job_seconds / 10, time.monotonic()
        self._due = {task: now + first * self._pace for task, (_, first) in SCHEDULE.items()}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for task, (usual, _) in self._schedule.items():
            if (late := time.monotonic() - self._due[task]) >= 0:
                seconds = usual * self._pace
                self._due[task] += seconds * (1 + late // seconds)
                entry = self.Entry(task, task, options={"expires": 5 * seconds}, app=self.app)
                self.apply_entry(entry)
        return max(0, min(self._due.values()) - time.monotonic())


@signals.setup_logging.connect
def _leave_logging_to_django(**signal: Any) -> None:
    pass


@signals.worker_init.connect
def _yield_to_the_tables(**signal: Any) -> None:
    lower_priority(os.getpid())
    # A report waits this long at each of its queries while a thread surveys or works out odds.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # or each full collection would walk all that was imported


@signals.task_prerun.connect
def _check_connection(**signal: Any) -> None:
    idle.drop_dead_connection()


@signals.task_postrun.connect
def _keep_only_a_sound_connection(**signal: Any) -> None:
    """A session that has met an error may still hold a job's lock."""
    if connection.errors_occurred:
        connection.close()


app = Celery("pitbook")
app.autodiscover_tasks([*capabilities.PACKAGES, "casino.backups"])
app.set_default()
app.add_defaults(broker.configuration)
app.conf.update(
    CELERY_DB_REUSE_MAX=10_000,  # connecting anew would cost more than an idle house's jobs do
    beat_scheduler=Scheduler,
    broker_connection_max_retries=None,
    task_acks_late=True,
    task_ignore_result=True,
    task_reject_on_worker_lost=True,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_concurrency=22,  # one more than all the jobs can hold at once, so none waits for another
)
