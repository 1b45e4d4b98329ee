"""The register of patrons in the admin. Each role edits its own part of a patron."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.patrons import events
from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.models import Patron
from tables.models.card_numbers import LONGEST_SWIPE
from tables.models.patron import DETAILS, ERASED
from tables.pages.base import holds


class PatronForm(SetUpForm[Patron]):
    card = Patron.card.field.formfield(max_length=LONGEST_SWIPE)

    def clean_card(self) -> str:
        typed = self.cleaned_data["card"]
        card = register.checked_card(typed, self.instance.card) if typed else ""
        if (holder := Patron.with_card(card)) and holder != self.instance:
            raise forms.ValidationError(_("Another patron has that card number."))
        return card

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors:
            register.check(Patron(**self.cleaned_data))
        return self.cleaned_data


@admin.register(Patron)
class PatronAdmin(SetUpAdmin[Patron]):
    readers = register.SEE_NAMES
    writers = register.REGISTRARS
    form = PatronForm
    list_display = ["page", "name", "description", "excluded_today"]
    list_display_links = None
    search_fields = ["card", "former_cards", "name", "description"]
    search_fields += [f"merged__{name}" for name in search_fields]

    @admin.display(description=gettext_lazy("Card number"), ordering="card")
    def page(self, patron: Patron) -> str:
        return format_html('<a href="{}">{}</a>', reverse("patron", args=[patron.pk]), patron.card)

    @admin.display(description=gettext_lazy("Excluded today"))
    def excluded_today(self, patron: Patron) -> str:
        excluded: Patron | None = vars(patron)["excluded_today"]
        return excluded.get_exclusion_display() if excluded else ""

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Look up the exclusions of the whole page at once, those of second cards included."""
        listed = super().get_changelist_instance(request)
        excluded = Patron.exclusions_of([each.pk for each in listed.result_list], timezone.now())
        for patron in listed.result_list:
            vars(patron)["excluded_today"] = excluded.get(patron.pk)
        return listed

    def get_queryset(self, request: HttpRequest) -> QuerySet[Patron]:
        return Patron.objects.filter(merged_into=None).exclude(card__startswith=ERASED)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Patron], search_term: str
    ) -> tuple[QuerySet[Patron], bool]:
        """Find the holder of a swiped card too."""
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        holder = Patron.with_card(search_term)
        return found | queryset.filter(pk=holder.person.pk) if holder else found, has_duplicates

    def writes(self, request: HttpRequest) -> bool:
        return holds(request, *self.writers)  # a patron may come to any venue

    def get_fields(self, request: HttpRequest, obj: Patron | None = None) -> list[Any]:
        own = [name for name, roles in register.EDITORS.items() if holds(request, *roles)]
        return own or list(DETAILS)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_permission(request):
            events.record_look("list", request.user.pk)
        return super().changelist_view(request, extra_context)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: Any = None
    ) -> Patron | None:
        patron = super().get_object(request, object_id, from_field)
        if patron and self.has_view_permission(request):
            events.record_look("page", request.user.pk, patron.pk)
        return patron

    def name_of(self, row: Patron) -> str:
        return row.card

    def message_user(self, request: HttpRequest, message: Any, *args: Any, **kwargs: Any) -> None:
        """Word a success afresh, since Django's would call the patron by the number of a row."""
        is_saved = messages.SUCCESS in args
        super().message_user(request, _("Saved.") if is_saved else message, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Patron, form: Any, change: bool) -> None:
        register.save(obj, Sender(request.user.pk))

    def response_post_save_add(self, request: HttpRequest, obj: Patron) -> Any:
        return redirect("patron", obj.pk)

    response_post_save_change = response_post_save_add
