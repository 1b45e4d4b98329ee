"""Devices and tokens. A secret is shown once, on the page that follows its making."""

from typing import Any, TypeVar

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.floor.access import pairing
from tables.floor.house import saving
from tables.floor.house.descriptions import SystemTokenSaved
from tables.models import Device, Role, StaffToken, SystemToken
from tables.models.tokens import DeviceKind
from tables.pages.base import for_roles, render, staff_of
from tables.pages.tablet import pairing_context

Holder = TypeVar("Holder", Device, StaffToken, SystemToken)
_SECRETS = "pitbook.secrets"


class BearerForm(SetUpForm[Any]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        # Reloading the page with the token sends this form again.
        twins = type(self.instance).objects.filter(revoked=False)
        if not (self.errors or self.instance.pk) and twins.filter(**self.cleaned_data).exists():
            self.add_error("name", _("One with this name is in use. Revoke it, or choose another."))
        return self.cleaned_data


class BearerAdmin(SetUpAdmin[Holder]):
    form = BearerForm
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    list_filter = ["revoked"]
    permanent: list[str]

    def get_fields(self, request: HttpRequest, obj: Holder | None = None) -> list[Any]:
        return [*self.permanent, "name", *(["revoked"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Holder | None = None) -> list[str]:
        # As it is stored: a form that was refused has already written its own values to `obj`.
        if obj and self.model._default_manager.filter(pk=obj.pk, revoked=True).exists():
            return [*self.permanent, "revoked"]
        return self.permanent if obj else []

    def response_add(
        self, request: HttpRequest, obj: Holder, post_url_continue: str | None = None
    ) -> HttpResponse:
        # A message after a redirect would put the token in a cookie, so this is a page.
        return render(
            request, "tables/token", title=str(obj), opts=self.opts, **request.META[_SECRETS]
        )


@admin.register(Device)
class DeviceAdmin(BearerAdmin[Device]):
    permanent = ["table", "kind"]
    list_display = ["name", "table", "kind", "created", "last_seen", "revoked"]
    search_fields = ["name", "table__code"]

    def get_urls(self) -> list[URLPattern]:
        return [path("<int:id>/pair/", pair_again, name="tables_device_pair"), *super().get_urls()]

    def save_model(self, request: HttpRequest, obj: Device, form: Any, change: bool) -> None:
        secrets: dict[str, object] = {} if change else {"token": obj.new_token()}
        if not change and obj.kind == DeviceKind.TABLET:
            code = pairing.offer(obj, staff_of(request), timezone.now())
            secrets |= pairing_context(request, code)
        else:
            saving.save_device(obj, staff_of(request))
        request.META[_SECRETS] = secrets


@require_POST
@for_roles(Role.ADMIN)
def pair_again(request: HttpRequest, id: int) -> HttpResponse:
    device = get_object_or_404(Device, pk=id, kind=DeviceKind.TABLET)
    code = pairing.offer_again(device, staff_of(request), timezone.now())
    if code is None:
        messages.error(request, _("This device has been revoked. Add a new one instead."))
        return redirect("admin:tables_device_change", id)
    context = pairing_context(request, code)
    return render(request, "tables/token", title=str(device), opts=Device._meta, **context)


@admin.register(StaffToken)
class StaffTokenAdmin(BearerAdmin[StaffToken]):
    permanent = ["staff", "only_imports"]
    list_display = ["name", "staff", "only_imports", "created", "revoked"]
    search_fields = ["name", "staff__name"]

    def save_model(self, request: HttpRequest, obj: StaffToken, form: Any, change: bool) -> None:
        request.META[_SECRETS] = {} if change else {"token": obj.new_token()}
        saving.save_staff_token(obj, staff_of(request))


@admin.register(SystemToken)
class SystemTokenAdmin(BearerAdmin[SystemToken]):
    permanent = []
    list_display = ["name", "created", "revoked"]

    def save_model(self, request: HttpRequest, obj: SystemToken, form: Any, change: bool) -> None:
        request.META[_SECRETS] = {} if change else {"token": obj.new_token()}
        saving.save_row(SystemTokenSaved, obj, staff_of(request))
