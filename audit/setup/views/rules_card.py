"""The rules card, of a rule set or of a table as it now deals, in any of the languages."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import translation
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from audit.core.documents import download
from audit.setup import documents
from tables.floor import states
from tables.floor.play.shoes import waiting_rules
from tables.floor.setup import rule_set_data
from tables.models import House, RuleSet, Table
from tables.models.staff import BACK_OFFICE
from tables.pages.base import for_roles, render
from tables.records.rule_sets import PostedRules

_UNTIL, _FROM = gettext_lazy("Until the next shoe"), gettext_lazy("From the next shoe")


@require_safe
@for_roles(*BACK_OFFICE, takes=["next", "pdf"])
def page(request: HttpRequest, id: int = 0, table: str = "") -> HttpResponse:
    waits, shows_next = False, "next" in request.GET
    if table:
        state = states.current(get_object_or_404(Table, pk=table).code)
        setup, waits = state.setup, waiting_rules(state) is not None
        posted = state.posted if waits and not shows_next else setup.posted
        if posted is None:
            raise Http404
    else:
        data = rule_set_data(get_object_or_404(RuleSet, pk=id))
        posted, setup = PostedRules.parse(data, House.current().decimals), None
    when = (_FROM if shows_next else _UNTIL) if waits else ""
    if (language := request.GET.get("pdf", "")) in dict(settings.LANGUAGES):
        with translation.override(language):
            document = documents.document(posted, table, setup, str(when))
            return HttpResponse(download.rendered(document, "pdf"), download.FORMATS["pdf"])
    document = documents.document(posted, table, setup, str(when))
    context = {"languages": settings.LANGUAGES, "waits": waits, "shows_next": shows_next}
    return render(request, "setup/rules_card", title=document.title, document=document, **context)
