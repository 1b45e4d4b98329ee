"""Topping the archive up as a job. It needs the cluster's owner, which no service is given."""

import logging
import threading
import time
from functools import partial
from pathlib import Path

from click import ClickException
from django.db import Error, connections

from casino.backups import archive
from casino.database.cluster import Cluster
from casino.startup import Database

logger = logging.getLogger(__name__)

JOB = "archive"
EVERY = 60  # seconds


def cluster_of(database: Database) -> Cluster:
    if database.cluster is None:
        raise ClickException(
            "Pitbook archives only its own database. For yours, use pgBackRest: docs/backups.md."
        )
    return database.cluster


def run_once(cluster: Cluster, folder: Path) -> str:
    """Top the archive up. Return the error's message, or nothing if it went well."""
    from audit.core.jobs import scheduled
    from audit.models import Job

    if not scheduled.run(JOB, partial(archive.top_up, cluster, folder), silence="0"):
        return "Another top-up is under way."
    return Job.objects.get(name=JOB).error


def run_in_background(cluster: Cluster, folder: Path) -> None:
    """Top the archive up every minute, for as long as this process lasts."""

    def repeat() -> None:
        while True:
            try:
                run_once(cluster, folder)
            except Error:
                logger.exception("The archive has to wait")
            connections.close_all()
            time.sleep(EVERY)

    threading.Thread(target=repeat, daemon=True).start()
