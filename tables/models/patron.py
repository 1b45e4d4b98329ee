"""The people who play. Events name them by id, so all that is here can be erased."""

import re
import secrets
import unicodedata
from datetime import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models.house import House

CARD = re.compile(r"[A-Z0-9][A-Z0-9._-]{0,39}")
GUEST, ERASED = "GUEST-", "ERASED-"  # with the id, the card number of someone who has none
DETAILS = ("card", "name", "description", "document")
LIMITS = ("minutes_limit", "loss_limit")
EXCLUSION = ("exclusion", "excluded_from", "excluded_until")


def card_number(typed: str) -> str:
    """In its one spelling, without the marks that a stripe reader puts around it."""
    signs = (str(unicodedata.decimal(sign, sign)) for sign in unicodedata.normalize("NFKC", typed))
    return "".join("".join(signs).split()).lstrip("%;").rstrip("?").upper()


class Exclusion(models.TextChoices):
    BARRED = "barred", _("Barred")
    SELF = "self-excluded", _("Self-excluded")


class Patron(models.Model):
    card = models.CharField(
        _("card number"),
        max_length=40,
        unique=True,
        blank=True,
        help_text=_("Leave it empty for a guest, who is given a number."),
    )
    name = models.CharField(_("Name"), max_length=100, blank=True)
    description = models.CharField(_("description"), max_length=200, blank=True)
    document = models.CharField(
        _("identity document"),
        max_length=100,
        blank=True,
        help_text=_("With a name and a document, a patron counts as identified."),
    )
    minutes_limit = models.PositiveSmallIntegerField(
        _("longest visit, in minutes"), null=True, blank=True
    )
    loss_limit = models.PositiveBigIntegerField(_("largest loss in a visit"), null=True, blank=True)
    credit_limit = models.PositiveBigIntegerField(_("credit limit"), null=True, blank=True)
    exclusion = models.CharField(_("exclusion"), max_length=20, choices=Exclusion, blank=True)
    excluded_from = models.DateField(_("first day of the exclusion"), null=True, blank=True)
    excluded_until = models.DateField(_("last day of the exclusion"), null=True, blank=True)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="merged"
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("patron")
        verbose_name_plural = _("patrons")
        ordering = ["card"]

    def __str__(self) -> str:
        """With no name, since the admin copies this into its own log."""
        return _("Patron {id}").format(id=self.pk)

    @classmethod
    def with_card(cls, typed: str) -> "Patron | None":
        """The row itself. `person` is whom it stands for."""
        number = card_number(typed)
        if not CARD.fullmatch(number) or number.startswith(ERASED):
            return None
        return cls.objects.filter(card=number).first()

    def save_with_number(self) -> None:
        if not self.card:
            self.card = secrets.token_hex(16)  # until the row has its id
            self.save()
            self.card = f"{GUEST}{self.pk}"
        self.save()

    @property
    def person(self) -> "Patron":
        return self.merged_into or self

    @property
    def ids(self) -> list[int]:
        """All that events may know this person by."""
        person = self.person
        return [person.pk, *person.merged.values_list("pk", flat=True)]

    @property
    def is_erased(self) -> bool:
        return self.card.startswith(ERASED)

    @property
    def is_identified(self) -> bool:
        return bool(self.name and self.document)

    def has_exclusion(self, moment: datetime) -> bool:
        """In force or to come. It lasts to the end of its last gaming day."""
        last = self.excluded_until
        return bool(self.exclusion) and not (last and last < House.current().gaming_day(moment))

    def is_excluded(self, moment: datetime) -> bool:
        first, today = self.excluded_from, moment.astimezone(House.current().zone).date()
        return self.has_exclusion(moment) and (first is None or first <= today)
