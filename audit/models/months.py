"""How the house keeps its books, and the months that it has closed."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tables.models import Venue
from tables.models.game import game_name
from tables.records.envelope import digest_of

ACCOUNTS = {
    "cash": _("Cash"),
    "markers": _("Markers"),
    "vouchers": _("Vouchers"),
    "cashless": _("Cashless payments"),
    "trays": _("Chips in the trays"),
    "cage": _("Chips in the cage"),
    "revenue": _("Gaming revenue"),
    "suspense": _("Not accounted for"),
    "tax": _("Gaming tax"),
    "tax_due": _("Gaming tax to pay"),
    "shares": _("Hosts' shares"),
    "shares_due": _("Hosts' shares to pay"),
    "disputes": _("Disputes paid from the cage"),
}


class Bookkeeping(models.Model):
    """One row, or none until a manager has saved it."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    # Each is a percentage as text, and the minor units up to which it holds, or None for the last.
    tax_bands = models.JSONField(_("gaming tax"), default=list, blank=True)
    carries_losses = models.BooleanField(
        _("a losing month is carried forward against later ones"), default=False
    )
    taxes_each_venue = models.BooleanField(
        _("each venue is taxed by itself"),
        default=False,
        db_default=False,
        help_text=_("Each then has the bands, and any losses, to itself."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("tax and accounts")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_bookkeeping")]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def current(cls) -> "Bookkeeping":
        return cls.objects.first() or cls()

    @property
    def numbers(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in ACCOUNTS}


for _name, _label in ACCOUNTS.items():
    Bookkeeping.add_to_class(_name, models.CharField(_label, max_length=30, blank=True))


class RevenueAccount(models.Model):
    """Where the journal posts the revenue of a venue, of a game, or of one game at one venue."""

    venue = models.ForeignKey(
        Venue, models.PROTECT, verbose_name=_("venue"), null=True, blank=True, related_name="+"
    )
    game = models.CharField(_("game"), max_length=40, blank=True)
    number = models.CharField(
        _("account number"),
        max_length=30,
        blank=True,
        help_text=_("If this is empty, it is the account for all gaming revenue."),
    )
    name = models.CharField(
        _("account name"),
        max_length=100,
        blank=True,
        help_text=_("For a program that knows an account by its name."),
    )
    cost_centre = models.CharField(_("cost centre"), max_length=30, blank=True)

    class Meta:
        verbose_name = _("revenue account")
        verbose_name_plural = _("revenue accounts")
        ordering = ["venue", "game"]
        constraints = [
            models.UniqueConstraint(
                fields=["venue", "game"],
                name="one_revenue_account",
                nulls_distinct=False,
                violation_error_message=_("That revenue has an account already."),
            )
        ]

    def __str__(self) -> str:
        names = self.venue, self.game and game_name(self.game)
        return " · ".join(map(str, filter(None, names))) or str(ACCOUNTS["revenue"])


class ClosedMonth(models.Model):
    """Like a report, it is never changed or deleted, and the house's stream names its digest."""

    month = models.DateField(primary_key=True)  # its first day
    books = models.JSONField()
    last_report = models.BigIntegerField()  # any report with a higher id came after the close

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}"

    @property
    def digest(self) -> str:
        return digest_of({"books": self.books, "last_report": self.last_report})
