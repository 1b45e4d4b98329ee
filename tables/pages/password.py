"""Changing one's own password."""

from typing import Any

from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.floor.access import passwords
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles


class PasswordForm(AdminPasswordChangeForm):
    user: Any

    def save(self, commit: bool = True) -> Any:
        passwords.change(self.user, self.cleaned_data["new_password1"], self.user)
        return self.user


@for_roles(*BACK_OFFICE)
def page(request: HttpRequest) -> HttpResponse:
    view: Any = PasswordChangeView.as_view(
        form_class=PasswordForm,
        success_url=reverse("admin:password_change_done"),
        template_name="admin/form.html",
        extra_context={"button": _("Save")},
    )
    response: HttpResponse = view(request)
    return response
