"""The Celery app. The database is the to-do list, so a message only makes a job happen sooner."""

import os

from celery import Celery

from casino import broker

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

_EVERY = {"audit.follow": 2, "audit.seal": 10, "audit.sweep": 10, "audit.daily": 60}  # seconds


app = Celery("pitbook", include=["audit.tasks"])
app.set_default()
app.add_defaults(broker.configuration)
app.conf.update(
    beat_schedule={
        task: {"task": task, "schedule": seconds, "options": {"expires": 5 * seconds}}
        for task, seconds in _EVERY.items()
    },
    beat_scheduler="celery.beat:Scheduler",  # remembers nothing, so kill -9 corrupts nothing
    broker_connection_max_retries=None,
    task_acks_late=True,
    task_ignore_result=True,
    task_reject_on_worker_lost=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_concurrency=4,
)
