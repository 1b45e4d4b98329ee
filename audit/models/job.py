"""How each background job last went."""

from django.db import models


class Job(models.Model):
    name = models.TextField(primary_key=True)
    ran = models.DateTimeField()
    succeeded = models.DateTimeField(null=True)
    error = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)  # since it last succeeded

    def __str__(self) -> str:
        return self.name
