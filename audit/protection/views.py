"""Surveillance's pages: the queue, a finding, and results explained."""

from collections.abc import Mapping

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from audit.core.documents import download
from audit.core.documents.document import Document
from audit.core.forms import refusals_on
from audit.core.report_view import ReportView
from audit.models import Finding, Shoe
from audit.patrons.events import record_look
from audit.protection import documents, events, explaining, histories
from tables.floor.kinds import Sender
from tables.floor.patrons.register import SEE_NAMES
from tables.models import Role, Staff
from tables.pages.base import ForOtherRoles, for_roles, holds, render, scope_of
from tables.pages.texts import LongTextField

READERS = (Role.SURVEILLANCE, Role.AUDITOR, Role.MANAGER)
HISTORIES = "jsonl"


class ClosingForm(forms.Form):
    note = LongTextField(label=gettext_lazy("What was seen, and what was done"))


class PassingForm(forms.Form):
    to_pit = LongTextField(label=gettext_lazy("What the pit is to do"), rows=2)


@require_safe
@for_roles(*READERS)
def queue(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    waiting, closed = list(documents.queue(scope)[:500]), list(documents.closed(scope)[:50])
    names = holds(request, *SEE_NAMES)
    if names and any(each.patron for each in waiting + closed):
        record_look("findings", request.user.pk)
    return render(
        request,
        "protection/queue",
        title=_("Findings"),
        waiting=documents.listing("", waiting, names),
        closed=documents.listing(_("Lately closed"), closed, names),
        behind=Shoe.objects.filter(is_due=True).count(),
    )


class FindingView(ReportView):
    readers, formats, template = READERS, ("pdf",), "protection/finding"

    def __init__(self, reader: Staff, query: Mapping[str, str], id: int) -> None:
        super().__init__(reader, query)
        finding = Finding.within(reader.scope).filter(pk=id).first()
        if finding is None:
            raise Http404("There is no such finding.")
        self.finding, self.closing, self.passing = finding, ClosingForm(), PassingForm()

    def document(self, in_full: bool = False) -> Document:
        return documents.document(self.finding, self.sees_names)

    def record_look(self, is_file: bool) -> None:
        if self.finding.patron:
            record_look("export" if is_file else "finding", self.reader.pk, self.finding.patron)

    def context(self, request: HttpRequest) -> dict[str, object]:
        is_due = self.closing.errors or self.passing.errors or not self.finding.closed
        acts = is_due and holds(request, Role.SURVEILLANCE)
        return {"closing": self.closing, "passing": self.passing} if acts else {}

    def post(self, request: HttpRequest) -> HttpResponse | None:
        if not holds(request, Role.SURVEILLANCE):
            raise ForOtherRoles(Role.SURVEILLANCE)
        if "to_pit" in request.POST:
            return self._pass(request)
        self.closing = form = ClosingForm(request.POST)
        if form.is_valid():
            with refusals_on(form):
                events.close(self.finding.pk, form.cleaned_data["note"], Sender(self.reader.pk))
                return redirect("findings")
        return None

    def _pass(self, request: HttpRequest) -> HttpResponse | None:
        self.passing = form = PassingForm(request.POST)
        if form.is_valid():
            with refusals_on(form):
                note = form.cleaned_data["to_pit"]
                events.pass_to_pit(self.finding.pk, note, Sender(self.reader.pk))
                messages.success(request, _("The finding has been passed to the pit."))
                return redirect(request.path)
        return None


class LuckView(ReportView):
    title, readers, template = gettext_lazy("Luck or leak"), READERS, "protection/luck"
    form_class, formats = explaining.Selection, (*download.FORMATS, HISTORIES)
    form: explaining.Selection
    reads_standby = True

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        """Open on the last day that has a surveyed shoe, unless days are chosen."""
        is_chosen = any(request.GET.get(name) for name in ("first", "last", "shift_id"))
        if not is_chosen and self.form.is_valid() and (day := self.form.last_surveyed_day()):
            self.form = explaining.Selection(request.GET.dict() | {"first": str(day)}, self.reader)
        return super().respond(request)

    def document(self, in_full: bool = False) -> Document:
        return explaining.document(self.form, self.sees_names)

    def record_look(self, is_file: bool) -> None:
        if self.form.shares().exclude(patron=None).exists():
            person = self.form.person
            record_look("luck", self.reader.pk, person.pk if person else None)

    def download(self, format: str) -> HttpResponseBase:
        if format != HISTORIES:
            return super().download(format)
        name = f"rounds-{self.form.file_name}.{format}"
        return download.in_pieces(
            lambda: histories.as_file(self.form.shoes()), name, "application/jsonl", self.reader.pk
        )
