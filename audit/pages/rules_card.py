"""The rules card, of a rule set or of a table as it now deals, in any of the languages."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.views.decorators.http import require_safe

from audit.exports import download
from audit.reports import rules_card
from tables.floor import states
from tables.floor.setup import rule_set_data
from tables.models import House, RuleSet, Table
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render
from tables.records.rule_sets import PostedRules


@require_safe
@for_roles(*BACK_OFFICE)
def page(request: HttpRequest, id: int = 0, table: str = "") -> HttpResponse:
    if table:
        state = states.current(get_object_or_404(Table, pk=table).code)
        posted, setup = state.posted, state.setup
    else:
        data = rule_set_data(get_object_or_404(RuleSet, pk=id))
        posted, setup = PostedRules.parse(data, House.current().decimals), None
    if (language := request.GET.get("pdf", "")) in dict(settings.LANGUAGES):
        with translation.override(language):
            document = rules_card.document(posted, table, setup)
            return HttpResponse(download.rendered(document, "pdf"), download.FORMATS["pdf"])
    document = rules_card.document(posted, table, setup)
    return render(
        request, "audit/card", title=document.title, document=document, languages=settings.LANGUAGES
    )
