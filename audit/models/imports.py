"""What the importer keeps between two requests, and between two files."""

from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone


class Upload(models.Model):
    """A file that has been previewed. It goes when it is loaded, or else after a day."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    name = models.TextField()
    content = models.BinaryField()
    sent = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.id)

    @classmethod
    def delete_old(cls) -> None:
        cls.objects.filter(sent__lt=timezone.now() - timedelta(days=1)).delete()


class RememberedLayout(models.Model):
    """What people have settled about the files of one kind that have the same headings."""

    kind = models.TextField()
    headings = models.TextField()  # their digest, since a row of names may be taken for them
    answers = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "headings"], name="one_layout")]

    def __str__(self) -> str:
        return f"{self.kind} {self.headings}"

    @classmethod
    def answers_by_headings(cls, kind: str) -> dict[str, dict[str, str]]:
        return dict(cls.objects.filter(kind=kind).values_list("headings", "answers"))
