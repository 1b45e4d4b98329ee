"""Disputes as a list, and the files that go with them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.records.envelope import salted_digest
from tables.wording.labels import CODES


class Dispute(models.Model):
    """A search table, like rounds: what may be done with a dispute is read from its events."""

    id = models.BigIntegerField("dispute", primary_key=True)
    round = models.TextField(_("Round"), db_index=True)
    seat = models.PositiveSmallIntegerField(_("Seat"))
    amount = models.BigIntegerField()
    opened = models.DateTimeField(_("Opened"))
    due = models.DateField(_("Due"))
    status = models.TextField(
        _("Status"),
        choices={code: CODES[code] for code in ("open", "settled", "upheld", "rejected")},
    )
    unpaid = models.BigIntegerField()

    class Meta:
        verbose_name = _("dispute")
        verbose_name_plural = _("disputes")
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Dispute {self.id}"


class Attachment(models.Model):
    """A file that an event names by its salted digest. It is a row so that backups have it."""

    digest = models.CharField(primary_key=True, max_length=64)
    salt = models.CharField(max_length=32)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.digest

    def true_digest(self) -> str:
        return salted_digest(self.salt, bytes(self.content))
