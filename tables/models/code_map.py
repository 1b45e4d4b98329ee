"""What a reader's codes stand for."""

import re

from django.db import models
from django.utils.translation import gettext_lazy as _

CUT = "cut"
AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z](?=.)")  # a scanner's name for the kind of barcode


def code_key(code: str) -> str:
    """Return a code without leading zeros or capitals, which spreadsheets and Caps Lock change."""
    code = code.strip().casefold()
    return (code.lstrip("0") or "0") if code.isdecimal() else code


def tag_of(code: str) -> str:
    """Return the one spelling of a reader's code, without a scanner's prefix."""
    return code_key(AIM_PREFIX.sub("", code.strip()))


class CodeMap(models.Model):
    name = models.CharField(_("Name"), max_length=60, unique=True)
    codes = models.JSONField(_("codes"), default=dict, editable=False)  # by `code_key`
    unique_codes = models.BooleanField(
        _("each physical card has its own code"),
        default=False,
        db_default=False,
        help_text=_("As with RFID tags. A code is then dealt only once between two shuffles."),
    )

    class Meta:
        verbose_name = _("code map")
        verbose_name_plural = _("code maps")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def warnings(self) -> list[str]:
        """Return what to ask before saving. A wrong `unique_codes` would ignore real cards."""
        message = _(
            "The map has only {count} codes, which is too few for several decks. If two cards "
            "share a code, the second one will not be dealt."
        )
        is_short = self.unique_codes and len(self.codes) < 2 * 52
        return [message.format(count=len(self.codes))] if is_short else []
