"""The work that a background job does. Each kind is a subclass, in its capability's `jobs.py`.

Any of it may be cut off and begun again.
"""

from collections.abc import Callable
from typing import ClassVar

import msgspec

from audit.core.documents.document import Section
from audit.core.documents.download import File
from audit.models import BackgroundJob

Progress = Callable[[float], object]


class Work(msgspec.Struct, tag=True):
    line: ClassVar[str] = "files"  # the jobs of one line are done one at a time

    @staticmethod
    def of_job(job: BackgroundJob) -> "Work":
        kinds = {kind.__name__: kind for kind in Work.__subclasses__()}
        return msgspec.convert(job.work, kinds[job.work["type"]])

    def title(self) -> str:
        raise NotImplementedError

    def do(self, job: BackgroundJob, progress: Progress) -> File | str:
        """Return a file, or what to tell whoever asked. Raise a Refusal if it cannot be done."""
        raise NotImplementedError

    def advice(self, job: BackgroundJob) -> Section | None:
        """Return what the job's page says about using its file, if anything."""
        return None
