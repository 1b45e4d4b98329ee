"""Rule sets. Saving never changes one: it makes the next version under the name given."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from tables.admin.base import RoleAdmin
from tables.admin.rule_form import GROUPS, RuleSetForm
from tables.floor import office
from tables.models import Role, RuleSet
from tables.pages.access import staff_of


@admin.register(RuleSet)
class RuleSetAdmin(RoleAdmin[RuleSet]):
    readers = (Role.ADMIN, Role.AUDITOR, Role.SUPERVISOR)
    writers = (Role.MANAGER,)
    form = RuleSetForm
    list_display = ["name", "version", "created"]
    list_filter = ["name"]

    @admin.display
    def rules(self, rule_set: RuleSet) -> str:
        return format_html_join("", "{}: {}<br>", rule_set.data.items())

    def get_fieldsets(self, request: HttpRequest, obj: RuleSet | None = None) -> list[Any]:
        if not self.has_change_permission(request):
            return [(None, {"fields": ["name", "version", "rules"]})]
        note = (
            "Saving makes the next version under this name, and its tables take it up at their "
            "next shoe. Give a new name to start a rule set of your own from this one."
        )
        groups = [(title, {"fields": names}) for title, names in GROUPS.items()]
        return [(None, {"fields": ["name"], "description": note}), *groups]

    def save_model(
        self, request: HttpRequest, obj: RuleSet, form: RuleSetForm, change: bool
    ) -> None:
        new = office.publish_rules(obj.name, form.rules, staff_of(request))
        obj.pk, obj.version = new.pk, new.version

    def response_change(self, request: HttpRequest, obj: RuleSet) -> HttpResponse:
        # Django would go back to the version that the form was opened from.
        return self.response_add(request, obj)
