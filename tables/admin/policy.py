"""The house's thresholds."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.amounts import AmountsAdmin
from tables.floor import office
from tables.models import Policy, Role
from tables.pages.access import staff_of


@admin.register(Policy)
class PolicyAdmin(AmountsAdmin[Policy]):
    readers = (Role.AUDITOR,)
    writers = (Role.MANAGER,)
    amounts = ["dispute_limit", "variance_threshold"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_permission(request):
            return redirect("admin:tables_policy_change", 1)
        return super().changelist_view(request, extra_context)

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        office.save_policy(obj, staff_of(request))
