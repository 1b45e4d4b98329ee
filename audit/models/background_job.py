"""Work that someone has asked for on a page, and that takes too long to do while they wait."""

from uuid import uuid4

from django.conf import settings
from django.db import models


class BackgroundJob(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    language = models.TextField()
    work = models.JSONField()  # one of the kinds in `audit.core.jobs.work`
    asked = models.DateTimeField(auto_now_add=True)
    tries = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(null=True)  # from 0 to 1, if the work can tell
    finished = models.DateTimeField(null=True)
    failed = models.BooleanField(default=False)
    message = models.TextField(blank=True)
    content = models.BinaryField(null=True)
    file_name = models.TextField(blank=True)
    content_type = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.id)


class FilePiece(models.Model):
    """Part of a file that is too long for one row. They come in the order of their ids."""

    job = models.ForeignKey(BackgroundJob, models.CASCADE, related_name="pieces")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"A piece of {self.job_id}"
