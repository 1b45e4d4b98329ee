"""Asking the user to confirm something that is allowed, but is probably a mistake."""

from collections.abc import Iterable

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from tables.records.envelope import digest_of


def confirm(form: forms.BaseForm, warnings: Iterable[str]) -> bool:
    """Return whether the warnings are confirmed. If not, add them to the form with a tick box.

    The tick confirms these exact sentences, so each should name its figures. Then a tick that was
    given for one amount does not carry over to another.
    """
    asked = [str(warning) for warning in warnings]
    ticked = digest_of({"warnings": asked})[:16]
    if not asked or form.data.get("confirmed") == ticked:
        return True
    question = format_html(
        '<span class="to-confirm">{}<label><input type="checkbox" name="confirmed" value="{}"> {}'
        "</label></span>",
        format_html_join("", "<span>{}</span>", [(warning,) for warning in asked]),
        ticked,
        _("Yes, I mean it"),
    )
    form.add_error(None, question)
    return False
