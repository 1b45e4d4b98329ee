"""The Celery app. The database is the to-do list, so a message only makes a job happen sooner."""

import os

from celery import Celery
from django.conf import settings
from psycopg.conninfo import make_conninfo

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

_EVERY = {"audit.follow": 2, "audit.sweep": 10}  # seconds


def _broker() -> dict[str, object]:
    if url := os.environ.get("CELERY_BROKER_URL"):
        return {"broker_url": url}
    database = settings.DATABASES["default"]
    # pgmq fills in whatever is missing with localhost:5432 and "postgres", so name every part.
    place = make_conninfo(
        host=str(database.get("HOST") or "localhost"),
        port=str(database.get("PORT") or 5432),
        dbname=str(database.get("NAME")),
        user=str(database.get("USER")),
        password=str(database.get("PASSWORD")),
    )
    options = {
        "conn_string": place,
        "init_extension": False,
        "visibility_timeout": 300,
        "wait_time_seconds": 1,
        "polling_interval": 0.05,
        "pool_size": 4,
        "pool_timeout": 5,
    }
    return {"broker_url": "pgmq://", "broker_transport_options": options}


app = Celery("pitbook", include=["audit.tasks"])
app.set_default()
app.add_defaults(_broker)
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
    worker_concurrency=2,
)
