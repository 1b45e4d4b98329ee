"""The house's chip set."""

from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

_COLOURS = ("#e9a6c0", "#f4f1e8", "#c62828", "#1b7a3d", "#1d1d1f", "#6a3fa0", "#f2b632")
_USUAL_VALUES = (50, 100, 500, 2500, 10_000, 50_000, 100_000)  # in hundredths


class Chip(models.Model):
    value = models.PositiveBigIntegerField(_("value"), unique=True)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", _("Write it like #c62828."))],
    )
    in_use = models.BooleanField(_("in use"), default=True)

    class Meta:
        verbose_name = _("chip")
        verbose_name_plural = _("chips")
        ordering = ["-value"]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    @classmethod
    def usual(cls, decimals: int) -> list["Chip"]:
        values = [value * 10**decimals // 100 for value in _USUAL_VALUES]
        return [cls(value=v, colour=c) for v, c in zip(values, _COLOURS, strict=True) if v]
