"""Stored shift reports, and the latest one's figures in a form that adds up."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.records.envelope import digest_of


class Report(models.Model):
    """One version of a shift's figures. Like an event, it is never changed or deleted.

    It names its shift by number, with no foreign key, so that it outlives the search tables.
    """

    shift = models.BigIntegerField()
    version = models.PositiveIntegerField()
    table = models.TextField(_("Table"))
    gaming_day = models.DateField(_("Gaming day"), db_index=True)
    figures = models.JSONField()
    rounds = models.JSONField()  # apart, since only the shift's own page reads them
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        ordering = ["-shift", "-version"]
        constraints = [models.UniqueConstraint(fields=["shift", "version"], name="report_version")]

    def __str__(self) -> str:
        return f"{self.table}, shift {self.shift}, version {self.version}"

    @property
    def digest(self) -> str:
        return digest_of({"figures": self.figures, "rounds": self.rounds, "version": self.version})


class Result(models.Model):
    """A search table: where each shift stands. None is a figure that nobody has counted.

    A drop that several shifts share is on the last of them, with all that depends on it.
    """

    shift = models.BigIntegerField(primary_key=True)
    report = models.OneToOneField(Report, models.DO_NOTHING, db_constraint=False)
    covered = models.BigIntegerField()  # the last event that the report has seen
    table = models.TextField()
    gaming_day = models.DateField(db_index=True)
    opened = models.DateTimeField()
    game = models.TextField(default="", db_default="")  # of a counted table
    # The figures that are None because they do not exist, and not because they are not counted.
    not_applicable = ArrayField(models.TextField(), default=list, db_default=[])
    drop_shifts = models.PositiveSmallIntegerField()  # 0 if its drop is not on this row
    drop_from = models.DateField()  # the gaming day of the first of them
    drop = models.BigIntegerField(null=True)
    win = models.BigIntegerField(null=True)
    hand_win = models.BigIntegerField(null=True)
    theoretical_win = models.BigIntegerField(null=True)  # the oldest reports state none
    adjustments = models.BigIntegerField()
    opener_variance = models.BigIntegerField(null=True)
    tray_variance = models.BigIntegerField(null=True)
    drop_variance = models.BigIntegerField(null=True)
    net_variance = models.BigIntegerField(null=True)
    terminal_variance = models.BigIntegerField(null=True)
    cashed = models.BigIntegerField(db_default=0)  # out of that drop
    mismatches = models.PositiveIntegerField()
    has_drop = models.BooleanField()
    is_final = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["shift"], condition=models.Q(is_final=False), name="result_open")
        ]

    def __str__(self) -> str:
        return f"Result of shift {self.shift}"
