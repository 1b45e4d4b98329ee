"""The house's thresholds."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.floor.house import saving
from tables.models import Policy, Role
from tables.models.policy import CashRules, Thresholds
from tables.pages.base import staff_of
from tables.wording.money import money


def _law_in_words(rules: str) -> str:
    law = Thresholds.in_law(rules)
    if rules == CashRules.US:
        message = _("United States: cash only. Identify from {identify}, and a case above {case}")
        return message.format(identify=money(law.identify), case=money(law.case - 1))
    message = _("European Union: any means of payment. Identify, and a case, from {amount}")
    return message.format(amount=money(law.case))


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
        if db_field.name == "cash_rules":
            kwargs["choices"] = [(rules, _law_in_words(rules)) for rules in CashRules.values]
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: Any = None
    ) -> Policy | None:
        policy = super().get_object(request, object_id, from_field)
        if policy is None:
            return None
        policy.cash_rules = policy.cash_law
        if not self.has_change_permission(request):  # a reader sees the figures that apply
            limits = policy.thresholds
            policy.identify_from, policy.case_above = limits.identify, limits.case - 1
        return policy

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        saving.save_policy(obj, staff_of(request))
