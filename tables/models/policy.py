"""The house's own thresholds."""

import re
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, validate_email
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tables.models.currencies import equivalent, is_amount
from tables.models.house import House

_ADDRESS = re.compile(r"[^\s,;]+")


class CashRules(models.TextChoices):
    US = "us", _("United States")
    EU = "eu", _("European Union")


class Thresholds(NamedTuple):
    """The least that a person pays or is paid in a gaming day for each step to apply."""

    identify: int
    case: int
    any_means: bool  # buy-ins that are not cash count too

    @classmethod
    def in_law(cls, rules: str) -> "Thresholds":
        """Return a law's own figures, in the house's currency."""
        house = House.current()

        def own(amount: int) -> int:
            return int(equivalent(amount, house.currency) * 10**house.decimals)

        if rules == CashRules.US:
            return cls(own(3000), own(10_000) + 1, any_means=False)
        return cls(own(2000), own(2000), any_means=True)


def _usual_rules(house: House) -> str:
    return CashRules.US.value if house.currency == "USD" else CashRules.EU.value


class Policy(models.Model):
    """One row. Unlike the house's currency and clock, a manager may change these."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    dispute_limit = models.PositiveBigIntegerField(
        _("dispute limit"),
        default=0,
        help_text=_("The most that a supervisor may settle a dispute for."),
    )
    variance_threshold = models.PositiveBigIntegerField(
        _("variance threshold"),
        default=0,
        help_text=_("A larger variance needs a written explanation."),
    )
    review_threshold = models.PositiveBigIntegerField(
        _("review threshold"),
        null=True,
        blank=True,
        help_text=_(
            "Once a shift's corrections are worth more to one seat, they go up for review. "
            "If this is empty, it is the variance threshold."
        ),
    )
    swing_starts = models.TimeField(
        _("swing starts"), help_text=_("The day shift starts with the gaming day.")
    )
    night_starts = models.TimeField(_("night starts"))
    mail_to = models.CharField(
        _("mail the day's report to"),
        max_length=1000,
        blank=True,
        help_text=_("Addresses, with commas between."),
    )
    mail_at = models.TimeField(_("mail at"), help_text=_("When the gaming day before is mailed."))
    alert_to = models.CharField(
        _("mail alerts to"),
        max_length=1000,
        blank=True,
        default="",
        db_default="",
        help_text=_("Who hears of a failed check, seal or backup, and of a failover."),
    )
    cash_rules = models.CharField(
        _("cash thresholds"),
        max_length=2,
        choices=CashRules,
        default="",
        db_default="",
        help_text=_("Either amount below replaces its figure."),
    )
    identify_from = models.PositiveBigIntegerField(
        _("identify a person from"), null=True, blank=True
    )
    case_above = models.PositiveBigIntegerField(_("open a cash case above"), null=True, blank=True)
    no_credit = models.BooleanField(_("the house gives no credit"), default=False, db_default=False)
    rating_edge = models.DecimalField(
        _("edge for ratings, in percent"),
        max_digits=4,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(0)],
        help_text=_(
            "If this is empty, it is the exact edge of each table's rules. "
            "A change holds for visits that begin after it."
        ),
    )
    comp_share = models.PositiveSmallIntegerField(
        _("comp allowance, in percent of the theoretical win"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(100)],
        help_text=_("If this is empty, it is 30. A change holds for visits that begin after it."),
    )
    wage = models.PositiveBigIntegerField(
        _("wages for an open table, an hour"),
        null=True,
        blank=True,
        help_text=_("With breaks, supervision and the employer's costs. Yield and advice use it."),
    )
    retention_years = models.PositiveSmallIntegerField(
        _("years before a person may be erased"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(100)],
        help_text=_("If this is empty, it is 5."),
    )

    class Meta:
        verbose_name = _("house policy")
        verbose_name_plural = _("house policy")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_policy")]

    def __str__(self) -> str:
        return str(capfirst(self._meta.verbose_name))

    @classmethod
    def usual(cls, house: House) -> "Policy":
        start, hundred = house.day_starts, 100 * 10**house.decimals
        mail, swing, night = (start.replace(hour=(start.hour + n) % 24) for n in (6, 8, 16))
        return cls(
            dispute_limit=hundred,
            variance_threshold=hundred,
            swing_starts=swing,
            night_starts=night,
            mail_at=mail,
            cash_rules=_usual_rules(house),
        )

    @property
    def cash_law(self) -> str:
        """The cash rules that were chosen, or else the usual ones for the house's currency."""
        return self.cash_rules or _usual_rules(House.current())

    @property
    def thresholds(self) -> Thresholds:
        law = Thresholds.in_law(self.cash_law)
        case = law.case if self.case_above is None else self.case_above + 1
        identify = law.identify if self.identify_from is None else max(1, self.identify_from)
        return law._replace(identify=min(identify, case), case=case)

    @property
    def years_kept(self) -> int:
        return 5 if self.retention_years is None else self.retention_years

    @property
    def reviews_above(self) -> int:
        return self.variance_threshold if self.review_threshold is None else self.review_threshold

    @property
    def recipients(self) -> list[str]:
        return _ADDRESS.findall(self.mail_to)

    @property
    def alerted(self) -> list[str]:
        return _ADDRESS.findall(self.alert_to)

    def clean(self) -> None:
        for address in (*self.recipients, *self.alerted):
            validate_email(address)
        start = House.current().day_starts
        if self.swing_starts is not None and self.night_starts is not None:
            swing, night = ((time < start, time) for time in (self.swing_starts, self.night_starts))
            if not (False, start) < swing < night:
                message = _("From {time}, swing has to start first and then night.")
                raise ValidationError(message.format(time=f"{start:%H:%M}"))


AMOUNTS = [column.name for column in Policy._meta.fields if is_amount(column)]
