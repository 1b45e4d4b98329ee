"""The list of disputes."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.admin import ListAdmin
from audit.disputes import search
from audit.disputes.views import READERS
from audit.models import Dispute
from tables.pages.base import scope_of
from tables.wording.labels import word
from tables.wording.money import money


@admin.register(Dispute)
class DisputeAdmin(ListAdmin[Dispute]):
    readers, page = READERS, "dispute"
    list_display = ["named", "played", "seat", "claimed", "opened", "due", "stands", "to_pay"]
    figures = ("claimed", "to_pay")
    list_filter = ["status", "opened"]
    search_fields = ["round"]
    search_help_text = gettext_lazy("A number, a table, a round, a patron or any word in it.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dispute]:
        return super().get_queryset(request).filter(scope_of(request).by_round())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Dispute], search_term: str
    ) -> tuple[QuerySet[Dispute], bool]:
        return queryset.filter(search.matching(search_term)) if search_term else queryset, False

    @admin.display(description=gettext_lazy("Dispute"))
    def named(self, dispute: Dispute) -> str:
        return _("Dispute {number}").format(number=dispute.pk)

    @admin.display(description=gettext_lazy("Round"), ordering="round")
    def played(self, dispute: Dispute) -> str:
        return format_html(
            '<a href="{}">{}</a>', reverse("round", args=[dispute.round]), dispute.round
        )

    @admin.display(description=gettext_lazy("Status"), ordering="status")
    def stands(self, dispute: Dispute) -> str:
        return word(dispute.status)

    @admin.display(description=gettext_lazy("Claimed"))
    def claimed(self, dispute: Dispute) -> str:
        return money(dispute.amount)

    @admin.display(description=gettext_lazy("To pay"))
    def to_pay(self, dispute: Dispute) -> str:
        return money(dispute.unpaid) if dispute.unpaid else ""
