"""Who may call the API: devices at a table, staff, and other systems."""

import hashlib
import secrets
from typing import ClassVar

from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models.staff import Staff
from tables.models.table import Table


def token_digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash with no salt is as good as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()


class Bearer(models.Model):
    """The holder of a token. Only the digest is kept, so a token is shown once."""

    PREFIX: ClassVar[str]

    name = models.CharField(_("Name"), max_length=100, help_text=_("What it is or what it is for."))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(_("created"), auto_now_add=True)
    revoked = models.BooleanField(
        _("revoked"), default=False, help_text=_("For good: issue a new one instead.")
    )

    class Meta:
        abstract = True

    def new_token(self) -> str:
        """Return a new token, and keep its digest."""
        token = self.PREFIX + secrets.token_urlsafe(32)
        self.digest = token_digest(token)
        return token


class DeviceKind(models.TextChoices):
    TABLET = "tablet", _("Tablet")
    READER = "reader", _("Reader")


class Device(Bearer):
    PREFIX = "pbd_"

    table = models.ForeignKey(
        Table, models.PROTECT, related_name="devices", verbose_name=_("table")
    )
    kind = models.CharField(
        _("Kind"),
        max_length=10,
        choices=DeviceKind,
        default=DeviceKind.TABLET,
        help_text=_("A reader may post cards and nothing else."),
    )
    pairing = models.CharField(max_length=64, blank=True, editable=False)  # a code's digest
    pairing_ends = models.DateTimeField(null=True, editable=False)
    last_seen = models.DateTimeField(_("last seen"), null=True, editable=False)
    last_in_step = models.DateTimeField(null=True, editable=False)  # seen with nothing queued

    class Meta:
        verbose_name = _("device")
        verbose_name_plural = _("devices")
        ordering = ["table", "id"]

    def __str__(self) -> str:
        return _("{name} at {table}").format(name=self.name, table=self.table_id)


class SystemToken(Bearer):
    """A token for another system, which may only read."""

    PREFIX = "pbr_"

    class Meta:
        verbose_name = _("read-only token")
        verbose_name_plural = _("read-only tokens")
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class ImportKind(models.TextChoices):
    PATRONS = "patrons", _("Import patrons")
    STAFF = "staff", _("Import staff")
    DROPS = "drops", _("Import the drop")
    CODES = "codes", _("Import a code map")


class StaffToken(Bearer):
    PREFIX = "pbs_"

    staff = models.ForeignKey(
        Staff, models.PROTECT, related_name="tokens", verbose_name=_("member of staff")
    )
    only_imports = models.CharField(
        _("it may only"),
        max_length=20,
        choices=ImportKind,
        blank=True,
        db_default="",
        help_text=_(
            "For another system, which then sends those files in this person's name and can do "
            "nothing else. Leave it empty for all that this person may do."
        ),
    )

    class Meta:
        verbose_name = _("staff token")
        verbose_name_plural = _("staff tokens")
        ordering = ["staff", "id"]

    def __str__(self) -> str:
        return _("{name} of {owner}").format(name=self.name, owner=self.staff)
