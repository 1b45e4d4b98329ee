"""Stored shift reports."""

from django.db import models


class Report(models.Model):
    """One version of a shift's figures. Like an event, it is never changed or deleted.

    It names its shift by number, with no foreign key, so that it outlives the search tables.
    """

    shift = models.BigIntegerField()
    version = models.PositiveIntegerField()
    table = models.TextField()
    gaming_day = models.DateField(db_index=True)
    last_seq = models.BigIntegerField()
    mismatches = models.PositiveIntegerField()
    figures = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-shift", "-version"]
        constraints = [models.UniqueConstraint(fields=["shift", "version"], name="report_version")]

    def __str__(self) -> str:
        return f"{self.table}, shift {self.shift}, version {self.version}"
