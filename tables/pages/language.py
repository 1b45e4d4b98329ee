"""Choosing one's own language."""

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.models import Staff
from tables.models.staff import BACK_OFFICE
from tables.pages.access import for_roles, staff_of


class LanguageForm(forms.ModelForm[Staff]):
    class Meta:
        model = Staff
        fields = ["language"]


@for_roles(*BACK_OFFICE)
def page(request: HttpRequest) -> HttpResponse:
    form = LanguageForm(request.POST or None, instance=staff_of(request))
    if form.is_valid():
        form.instance.save(update_fields=["language"])
        return redirect("admin:index")
    context = admin.site.each_context(request) | {"form": form}
    return render(request, "admin/tables/language.html", context)
