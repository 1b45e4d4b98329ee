"""The house's thresholds."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.floor.house import saving
from tables.models import Policy, Role
from tables.models.policy import AMOUNTS
from tables.pages.base import staff_of
from tables.pages.fields import AmountField
from tables.wording.money import money


@admin.register(Policy)
class PolicyAdmin(SetUpAdmin[Policy]):
    readers = (Role.AUDITOR, Role.COMPLIANCE)
    writers = (Role.MANAGER,)
    form = SetUpForm[Policy]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_permission(request):
            return redirect("admin:tables_policy_change", 1)
        return super().changelist_view(request, extra_context)

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.name in AMOUNTS:
            return AmountField.standing_for(db_field)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: Any = None
    ) -> Policy | None:
        policy = super().get_object(request, object_id, from_field)
        if policy and not self.has_change_permission(request):  # Django would show minor units
            for name in AMOUNTS:
                amount = getattr(policy, name)
                setattr(policy, name, amount if amount is None else money(amount))
        return policy

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        saving.save_policy(obj, staff_of(request))
