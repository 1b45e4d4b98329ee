"""The Celery app. The database is the to-do list, so a message only makes a job happen sooner."""

import gc
import os
import sys
import time
from typing import Any

from celery import Celery, beat, signals

from casino import broker
from casino.children import give_way
from casino.environment import Environment

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

# In seconds: how often, and when first. All at once, they would take a core from the tables.
# PITBOOK_JOB_SECONDS shortens all of these in proportion.
SCHEDULE = {
    "audit.sweep": (10, 0),
    "audit.seal": (10, 2.5),
    "audit.follow": (10, 5),  # the sweep follows too
    "audit.watch": (10, 1.5),
    "audit.errands": (10, 6),
    "audit.patrons": (10, 4),
    "audit.protection": (10, 8),
    "audit.edges": (10, 9),
    "audit.daily": (60, 7.5),
    "casino.backup": (600, 8.5),
}


class Scheduler(beat.Scheduler):
    """Celery's own goes by the wall clock, and would wait out an hour that it had stepped back.

    It stores nothing, so kill -9 corrupts nothing.
    """

    def setup_schedule(self) -> None:
        self._pace, now = Environment().job_seconds / 10, time.monotonic()
        self._due = {task: now + first * self._pace for task, (_, first) in SCHEDULE.items()}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for task, (usual, _) in SCHEDULE.items():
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
def _give_way_to_the_tables(**signal: Any) -> None:
    give_way(os.getpid())
    # A report waits this long at each of its queries while a thread surveys or works out odds.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # or each full collection would walk all that was imported


_WITH_TASKS = ["audit.tasks", "audit.patrons.tasks", "audit.protection.tasks", "casino.tasks"]
app = Celery("pitbook", include=_WITH_TASKS)
app.set_default()
app.add_defaults(broker.configuration)
app.conf.update(
    beat_scheduler=Scheduler,
    broker_connection_max_retries=None,
    task_acks_late=True,
    task_ignore_result=True,
    task_reject_on_worker_lost=True,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    worker_concurrency=18,  # one more than all the jobs can hold at once, so none waits for another
)
