"""What a reader's codes stand for."""

import re

from django.db import models
from django.utils.translation import gettext_lazy as _

CUT = "cut"
AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z](?=.)")  # a scanner's name for the kind of barcode


def code_key(code: str) -> str:
    """Spreadsheets drop leading zeros, and Caps Lock changes a scanner's letters."""
    code = code.strip().casefold()
    return (code.lstrip("0") or "0") if code.isdecimal() else code


class CodeMap(models.Model):
    name = models.CharField(_("Name"), max_length=60, unique=True)
    codes = models.JSONField(_("codes"), default=dict, editable=False)  # by `code_key`

    class Meta:
        verbose_name = _("code map")
        verbose_name_plural = _("code maps")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
