"""The house edges that have been worked out, or asked for."""

from django.db import models


class Edge(models.Model):
    """The cached house edge of a rule set, which may be one that the editor has not saved yet."""

    digest = models.CharField(primary_key=True, max_length=64)  # of the rules
    rules = models.JSONField()
    share = models.FloatField(null=True)  # None until the job has got to it
    asked = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest
