"""The house's own thresholds."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tables.models.house import House

_ADDRESS = re.compile(r"[^\s,;]+")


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
        )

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
                said = _("From {time}, swing has to start first and then night.")
                raise ValidationError(said.format(time=f"{start:%H:%M}"))
