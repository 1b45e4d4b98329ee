"""Choosing one's own language."""

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.models import Staff
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render, staff_of


class LanguageForm(forms.ModelForm[Staff]):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("The browser's own")), *settings.LANGUAGES],
        required=False,
    )

    class Meta:
        model = Staff
        fields = ["language"]


@for_roles(*BACK_OFFICE)
def page(request: HttpRequest) -> HttpResponse:
    form = LanguageForm(request.POST or None, instance=staff_of(request))
    if form.is_valid():
        form.instance.save(update_fields=["language"])
        return redirect("admin:index")
    return render(request, "form", title=_("Language"), form=form, button=_("OK"))
