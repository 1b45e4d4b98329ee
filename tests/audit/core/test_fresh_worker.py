"""A worker that has just started has served no page, so it has imported only what it is told to."""

import subprocess
import sys

from audit.core.jobs import runner
from audit.core.report_view import ReportFile
from audit.models import BackgroundJob
from casino.database.cluster import RUNTIME
from tests.served import environment

FIRST_JOB = """
from django.urls import get_resolver
from audit import capabilities
from audit.core.jobs.work import Work
from audit.core.tasks import run_background_jobs
list(capabilities.modules("tasks"))
known = set(Work.__subclasses__())
run_background_jobs()
get_resolver().url_patterns
print(set(Work.__subclasses__()) - known)
"""


def test_it_knows_every_kind_of_job_and_its_first_may_be_a_report(
    house, cluster, database, tmp_path
):
    file = ReportFile("audit.reports.views.PitView", {}, {}, "csv", "Results")
    runner.start(file, house.staff["manager"])
    settings = {"DATABASE_URL": cluster.url(RUNTIME, database), "CELERY_BROKER_URL": "memory://"}
    done = subprocess.run(
        [sys.executable, "-m", "casino", "shell", "--no-imports", "-c", FIRST_JOB],
        env=environment(tmp_path / "home", **settings),
        capture_output=True,
        text=True,
    )
    job = BackgroundJob.objects.get()
    assert (job.failed, job.file_name[-4:], done.stdout) == (False, ".csv", "set()\n"), done.stderr
