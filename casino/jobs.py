"""The Celery app. The database is the to-do list, so a message only makes a job happen sooner."""

import os
import time
from typing import Any

from celery import Celery, beat, signals

from casino import broker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

EVERY = {"audit.follow": 5, "audit.seal": 10, "audit.sweep": 10, "audit.daily": 60}  # seconds
EVERY |= {"casino.backup": 600}


class Scheduler(beat.Scheduler):
    """Celery's own goes by the wall clock, and would wait out an hour that it had stepped back.

    It stores nothing, so kill -9 corrupts nothing.
    """

    def setup_schedule(self) -> None:
        # Apart, since all at once they would take a core from the tables.
        self._due = {task: time.monotonic() + 1.5 * place for place, task in enumerate(EVERY)}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        for task, seconds in EVERY.items():
            if time.monotonic() >= self._due[task]:
                self._due[task] = time.monotonic() + seconds
                entry = self.Entry(task, task, options={"expires": 5 * seconds}, app=self.app)
                self.apply_entry(entry)
        return max(0, min(self._due.values()) - time.monotonic())


@signals.setup_logging.connect
def _leave_logging_to_django(**signal: Any) -> None:
    pass


@signals.worker_init.connect
def _give_way_to_the_tables(**signal: Any) -> None:
    os.nice(10)


app = Celery("pitbook", include=["audit.tasks", "casino.tasks"])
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
    worker_concurrency=4,
)
