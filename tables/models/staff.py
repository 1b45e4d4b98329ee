"""People who work in the house, and their roles."""

import re
from functools import cached_property

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper
from django.utils.translation import gettext_lazy as _

from tables.models.table import Table
from tables.models.venue import TableScope


class Role(models.TextChoices):
    DEALER = "dealer", _("Dealer")
    SUPERVISOR = "supervisor", _("Supervisor")
    CASHIER = "cashier", _("Cashier")
    AUDITOR = "auditor", _("Auditor")
    MANAGER = "manager", _("Manager")
    ADMIN = "admin", _("Admin")
    COMPLIANCE = "compliance", _("Compliance officer")
    SURVEILLANCE = "surveillance", _("Surveillance")


BACK_OFFICE = frozenset(Role) - {Role.DEALER}
AT_VENUES = frozenset({Role.DEALER, Role.SUPERVISOR, Role.MANAGER})  # may be limited to some


STAFF_NUMBER = r"^(?=.*[0-9])[A-Za-z0-9_-]{1,12}$"  # a staff number, with or without its letters
_DIGITS = models.Func("number", *map(models.Value, ("[^0-9]", "", "g")), function="regexp_replace")


def digits_of(number: str) -> str:
    """Return what is typed for a staff number such as E2010. A table's keypad has no letters."""
    return re.sub("[^0-9]", "", number)


class StaffManager(BaseUserManager["Staff"]):
    def numbered(self, number: str) -> models.QuerySet["Staff"]:
        """Return whoever has this staff number, with or without its letters."""
        return self.alias(digits=_DIGITS).filter(digits=digits_of(number))

    def get_by_natural_key(self, username: str | None) -> "Staff":
        """Find someone by username in any letter case. If two match, take the exact one."""
        alike = list(self.filter(username__iexact=username or ""))
        return alike[0] if len(alike) == 1 else self.get(username=username)


class Staff(AbstractBaseUser):
    """A person with a login. Roles alone decide what they may do: there is no superuser.

    Events name staff by id, so a name can be erased here without touching the trail.
    """

    username = models.CharField(
        _("Username"), max_length=60, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(_("Name"), max_length=100)
    number = models.CharField(
        _("staff number"),
        max_length=12,
        unique=True,
        null=True,
        blank=True,
        validators=[
            RegexValidator(
                STAFF_NUMBER,
                _("Use digits, and perhaps letters and hyphens, as in E2010."),
            )
        ],
        help_text=_("Its digits are typed at the table, with the PIN."),
    )
    pin = models.CharField(_("PIN"), max_length=128, blank=True, editable=False)
    roles = ArrayField(
        models.CharField(max_length=12, choices=Role.choices), default=list, verbose_name=_("Roles")
    )
    licence = models.CharField(_("licence number"), max_length=60, blank=True, db_default="")
    licence_until = models.DateField(
        _("licensed until"),
        null=True,
        blank=True,
        help_text=_("Managers are warned 60 days ahead."),
    )
    venues = ArrayField(
        models.BigIntegerField(), default=list, db_default=[], blank=True, verbose_name=_("venues")
    )
    language = models.CharField(
        _("language"),
        max_length=10,
        blank=True,
        choices=settings.LANGUAGES,
        help_text=_("With none, the browser's own."),
    )
    is_active = models.BooleanField(
        _("Active"), default=True, help_text=_("Staff are switched off, never deleted.")
    )

    objects = StaffManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        verbose_name = _("member of staff")
        verbose_name_plural = _("staff")
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                Upper("username"),
                name="staff_username_any_case",
                violation_error_message=_("Someone already has this username."),
            ),
            models.UniqueConstraint(
                _DIGITS,
                name="staff_number_digits",
                violation_error_message=_("Another staff number has the same digits."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        """Refuse a new username that differs from another only in case, in any alphabet."""
        super().clean()
        alike = Staff.objects.filter(username__iexact=self.username)
        if alike.exists() and not alike.filter(pk=self.pk).exists():
            raise ValidationError({"username": _("Someone already has this username.")})

    def set_pin(self, pin: str) -> None:
        self.pin = make_password(pin)

    def holds(self, *roles: str) -> bool:
        """Return whether this person is active and has any of these roles."""
        return self.is_active and any(role in self.roles for role in roles)

    @cached_property
    def scope(self) -> TableScope:
        return Table.scope_of(self.venues)

    @property
    def role_names(self) -> list[str]:
        return [str(role.label) for role in Role if role in self.roles]

    @property
    def is_staff(self) -> bool:
        """Django's name for being let into the admin."""
        return self.holds(*BACK_OFFICE)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        """Return False. Each page names the roles that it admits, and permissions are unused."""
        return False

    def has_module_perms(self, app_label: str) -> bool:
        return False
