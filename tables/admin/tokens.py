"""Devices and staff tokens. A token is shown once, on the page that follows its making."""

from typing import Any, TypeVar

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from tables.admin.base import RoleAdmin, staff_of
from tables.floor import office
from tables.models import Device, Role, StaffToken

Holder = TypeVar("Holder", Device, StaffToken)


class BearerAdmin(RoleAdmin[Holder]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    list_filter = ["revoked"]
    permanent: list[str]

    def get_fields(self, request: HttpRequest, obj: Holder | None = None) -> list[Any]:
        return [*self.permanent, "name", *(["revoked"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Holder | None = None) -> list[str]:
        if getattr(obj, "revoked", False):
            return [*self.permanent, "revoked"]
        return self.permanent if obj else []

    def save_model(self, request: HttpRequest, obj: Holder, form: Any, change: bool) -> None:
        if not change:
            request.META["pitbook.token"] = obj.new_token()
        if isinstance(obj, Device):
            office.save_device(obj, staff_of(request))
        else:
            office.save_staff_token(obj, staff_of(request))

    def response_add(
        self, request: HttpRequest, obj: Holder, post_url_continue: str | None = None
    ) -> HttpResponse:
        # Not a message after a redirect: that would put the token in a cookie.
        context = self.admin_site.each_context(request) | {
            "title": f"Token for {obj}",
            "opts": self.opts,
            "token": request.META["pitbook.token"],
        }
        return TemplateResponse(request, "admin/tables/token.html", context)


@admin.register(Device)
class DeviceAdmin(BearerAdmin[Device]):
    permanent = ["table"]
    list_display = ["name", "table", "created", "revoked"]
    search_fields = ["name", "table__code"]


@admin.register(StaffToken)
class StaffTokenAdmin(BearerAdmin[StaffToken]):
    permanent = ["staff"]
    list_display = ["name", "staff", "created", "revoked"]
    search_fields = ["name", "staff__name"]
