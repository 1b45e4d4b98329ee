"""Rule sets. Saving never changes one: it makes the next version under the name given."""

from contextlib import suppress
from secrets import token_urlsafe
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin import edge_panel, pay_table_form, pay_table_odds
from tables.admin.equipment import warn_of_missing_chips
from tables.admin.rule_form import (
    GROUPS,
    LESS_COMMON,
    RuleSetForm,
    answers,
    first_fault,
    listed,
    typed,
)
from tables.admin.stale import SetUpAdmin
from tables.admin.waiting import in_force, tell_of_waiting_rules
from tables.blackjack.presets import PRESETS, preset
from tables.edges import store
from tables.errors import Malformed
from tables.files import rule_files
from tables.floor.house import saving
from tables.models import House, Role, RuleSet
from tables.pages.base import for_roles, render, staff_of
from tables.records.rule_sets import stored_rules
from tables.wording.messages import isolated, message_of
from tables.wording.money import percent

_READERS = (Role.ADMIN, Role.AUDITOR, Role.SUPERVISOR)
_IMPORTED, _MOST_IMPORTED = "imported_rules", 5
_NOTE = gettext_lazy(
    "Saving makes the next version under this name, and its tables take it up at their next "
    "shoe. Give a new name to start a rule set of your own from this one."
)


@admin.register(RuleSet)
class RuleSetAdmin(SetUpAdmin[RuleSet]):
    readers = _READERS
    writers = (Role.MANAGER,)
    form = RuleSetForm
    list_display = ["name", "version", "edge", "created", "copies"]
    list_filter = ["name"]

    def get_urls(self) -> list[URLPattern]:
        own = [path("edges/", edges), path("import/", import_file), path("<int:id>/toml/", export)]
        return [*own, *super().get_urls()]

    @admin.display(description=gettext_lazy("Rules"))
    def rules(self, rule_set: RuleSet) -> str:
        rules = stored_rules(rule_set.data, House.current().decimals)
        return format_html_join("", "{}: {}<br>", listed(rules, in_brief=True).items())

    @admin.display(description=gettext_lazy("House edge"))
    def edge(self, rule_set: RuleSet) -> str:
        [share] = store.ask_for([stored_rules(rule_set.data, House.current().decimals)])
        return _("being worked out") if share is None else isolated(percent(share))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # The form's checks need these, and by then the house's lock is held.
        is_saving = self.has_change_permission(request) and request.POST
        rules = typed(request.POST) if is_saving else None
        if rules and not any(pay_table_odds.lines_that_never_pay(rules)):
            store.of(rules)
        return super().changeform_view(request, *args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if self.has_change_permission(request):
            page = context["adminform"]
            for _title, group in page.fieldsets:
                if group["fields"] == LESS_COMMON and not page.form.has_less_common_rules():
                    group["classes"] = ["collapse"]
            context["pay_tables"] = pay_table_form.for_the_page()
        return super().render_change_form(request, context, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # A house that was founded by an earlier release lacks the presets that came later.
        had = {name.lower() for name in RuleSet.objects.values_list("name", flat=True)}
        return super().changelist_view(request, {"presets": [n for n in PRESETS if n not in had]})

    @admin.display(description=gettext_lazy("Copies"))
    def copies(self, rule_set: RuleSet) -> str:
        links = '<a href="/rules/{0}/">{1}</a> · <a href="{0}/toml/">TOML</a>'
        return format_html(links, rule_set.pk, _("Rules card"))

    def get_fieldsets(self, request: HttpRequest, obj: RuleSet | None = None) -> list[Any]:
        if not self.has_change_permission(request):
            return [(None, {"fields": ["name", "version", "edge", "rules"]})]
        groups = [(title, {"fields": names}) for title, names in GROUPS.items()]
        first = {"fields": ["name", "imported_as", "pay_tables"], "description": _NOTE}
        return [(None, first), *groups]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        decimals = House.current().decimals
        if (name := request.GET.get("preset", "")) in PRESETS:
            return answers(preset(name, decimals)) | {"name": name}
        if key := request.GET.get("file"):
            text = dict(request.session.get(_IMPORTED, [])).get(key)
            if text is None:
                raise Http404
            name, rules = rule_files.read(text.encode(), decimals)
            return answers(rules) | {"name": name, "imported_as": name}
        return {}

    def save_model(
        self, request: HttpRequest, obj: RuleSet, form: RuleSetForm, change: bool
    ) -> None:
        new = saving.publish_rules(obj.name, form.rules, staff_of(request))
        obj.pk, obj.version = new.pk, new.version
        warn_of_missing_chips(request, new.table_set.all())
        transaction.on_commit(lambda: tell_of_waiting_rules(request, new.table_set.all()))

    def response_change(self, request: HttpRequest, obj: RuleSet) -> HttpResponse:
        # Django would go back to the version that the form was opened from.
        return self.response_add(request, obj)


@for_roles(Role.MANAGER, takes=None)
def edges(request: HttpRequest) -> HttpResponse:
    """Return the house edges and the chances of what is being typed in the editor, as JSON."""
    values, sheets = request.POST, []
    with suppress(forms.ValidationError):
        sheets = pay_table_form.sheets_in(values.get("pay_tables", ""))
    game = typed(values, pay_tables=False)
    newest, id = RuleSet.newest(), values.get("opened_as", "")
    opened = RuleSet.objects.filter(pk=int(id[:15]) if id.isdecimal() else 0).values("name")
    named = newest.filter(name__iexact=values.get("name", "").replace("\0", "").strip()).first()
    rule_set = named or newest.filter(name__in=opened).first()
    if rules := typed(values):
        panel = edge_panel.of(rules, in_force(rule_set) if rule_set else None)
    else:
        panel = edge_panel.waiting_for(first_fault(values))
    return JsonResponse({"sheets": [pay_table_odds.answer(s, game) for s in sheets], "game": panel})


@for_roles(Role.MANAGER, *_READERS)
def export(request: HttpRequest, id: int) -> HttpResponse:
    row = get_object_or_404(RuleSet, pk=id)
    text = rule_files.write(row.name, stored_rules(row.data, House.current().decimals))
    disposition = content_disposition_header(True, f"{row}.toml") or "attachment"
    return HttpResponse(text, "application/toml", headers={"Content-Disposition": disposition})


class ImportForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy("TOML. It opens in the editor, and nothing is saved yet."),
    )

    def clean_file(self) -> str:
        content = self.cleaned_data["file"].read(rule_files.MAX_BYTES + 1)
        try:
            name, rules = rule_files.read(content, House.current().decimals)
        except Malformed as error:
            raise forms.ValidationError(message_of(error)) from None
        if never := list(pay_table_odds.lines_that_never_pay(rules)):
            raise forms.ValidationError(never)
        return rule_files.write(name[:100], rules)


@for_roles(Role.MANAGER)
def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        # The file waits in the session, since an address has no room for long pay tables.
        key, earlier = token_urlsafe(8), request.session.get(_IMPORTED, [])
        request.session[_IMPORTED] = [(key, form.cleaned_data["file"]), *earlier][:_MOST_IMPORTED]
        return redirect(reverse("admin:tables_ruleset_add", query={"file": key}))
    return render(request, "form", title=_("Import a rule set"), form=form, button=_("Open it"))
