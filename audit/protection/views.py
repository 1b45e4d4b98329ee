"""Surveillance's pages: the queue, a finding, and results explained."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from audit.core.documents import download
from audit.models import Finding, Shoe
from audit.patrons.events import record_look
from audit.patrons.views.register import refusals_on
from audit.protection import charts, documents, events, explaining, histories
from tables.floor.kinds import Sender
from tables.floor.patrons.register import SEE_NAMES
from tables.models import Role
from tables.pages.base import ForOtherRoles, for_roles, holds, render, scope_of, staff_of
from tables.pages.texts import LongTextField

READERS = (Role.SURVEILLANCE, Role.AUDITOR, Role.MANAGER)
HISTORIES = "jsonl"


class ClosingForm(forms.Form):
    note = LongTextField(label=gettext_lazy("What was seen, and what was done"))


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


@for_roles(*READERS, takes=["format"])
def finding(request: HttpRequest, id: int) -> HttpResponse:
    row, names = (
        get_object_or_404(Finding.within(scope_of(request)), pk=id),
        holds(request, *SEE_NAMES),
    )
    closes, form = holds(request, Role.SURVEILLANCE), ClosingForm()
    if request.method == "POST":
        if not closes:
            raise ForOtherRoles(Role.SURVEILLANCE)
        if (form := ClosingForm(request.POST)).is_valid():
            with refusals_on(form):
                events.close(id, form.cleaned_data["note"], Sender(request.user.pk))
                return redirect("findings")
    if request.GET.get("format") == "svg":
        return HttpResponse(charts.of(row), "image/svg+xml")
    if request.GET.get("format") == "pdf":
        return finding_file(row, names, request.user.pk)
    if row.patron:
        record_look("finding", request.user.pk, row.patron)
    document = documents.document(row, names)
    return render(
        request,
        "protection/finding",
        title=document.title,
        document=document,
        formats=["pdf"],
        form=form if closes and (form.errors or not row.closed) else None,
    )


def finding_file(row: Finding, names: bool, by: int | None) -> HttpResponse:
    if row.patron:
        record_look("export", by, row.patron)
    return download.download(partial(documents.document, row, names, True), "pdf", by)


@require_safe
@for_roles(*READERS, takes=[*explaining.Selection.base_fields, "format"])
def luck(request: HttpRequest) -> HttpResponseBase:
    form, format = (
        explaining.Selection.for_reader(staff_of(request), request.GET),
        request.GET.get("format", ""),
    )
    names, document = holds(request, *SEE_NAMES), None
    if form.is_valid():
        if format == "svg":
            return HttpResponse(form.chart(), "image/svg+xml")
        note_look(form, request.user.pk)
        if format in (*download.FORMATS, HISTORIES):
            return luck_file(form, format, names, request.user.pk)
        document = explaining.document(form, names)
    return render(
        request,
        "protection/luck",
        title=_("Luck or leak"),
        form=form.as_asked() if document else form,
        document=document,
        formats=download.FORMATS,
    )


def note_look(chosen: explaining.Selection, by: int | None) -> None:
    if chosen.shares().exclude(patron=None).exists():
        record_look("luck", by, chosen.person.pk if chosen.person else None)


def luck_file(
    chosen: explaining.Selection, format: str, names: bool, by: int | None
) -> HttpResponseBase:
    if format == HISTORIES:
        lines, name = histories.as_file(chosen.shoes()), f"rounds-{chosen.file_name}.{HISTORIES}"
        return download.in_pieces(lines, name, "application/jsonl", by)
    return download.download(
        partial(explaining.document, chosen, names, format == "pdf"), format, by
    )
