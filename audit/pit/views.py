"""The section's screen, and the pages behind its keys. Each leads back to it."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from audit.core import indexing
from audit.core.forms import REFUSALS, refusals_on
from audit.patrons.events import record_look
from audit.pit.section.seat_form import SeatForm
from audit.pit.section.table_forms import FORMS
from audit.pit.section.tiles import LEFT_OUT, alerts_at, counted_tables, tiles_of
from tables.errors import Malformed
from tables.floor import states
from tables.floor.kinds import Sender
from tables.models import Role, Table
from tables.pages.base import for_roles, render, staff_of
from tables.wording.messages import isolated, message_of


@require_safe
@for_roles(Role.SUPERVISOR)
def section(request: HttpRequest) -> HttpResponse:
    indexing.keep_up()
    every, left_out = counted_tables(request), request.session.get(LEFT_OUT, ())
    own = [code for code in every if code not in left_out]
    tiles, alerts = tiles_of(own), alerts_at(own, staff_of(request))
    if any(tile.state.seated for tile in tiles):
        record_look("seats", request.user.pk)
    acts = [(name, form.title) for name, form in FORMS.items() if name != "open"]
    tables = [(tile, alerts[tile.state.table]) for tile in tiles]
    return render(request, "pit/section", title=_("My section"), tables=tables, acts=acts)


@for_roles(Role.SUPERVISOR)
def choose(request: HttpRequest) -> HttpResponse:
    every, left_out = counted_tables(request), request.session.get(LEFT_OUT, ())
    form = forms.Form(request.POST or None)
    form.fields["tables"] = forms.MultipleChoiceField(
        label=_("Tables"),
        choices=[(code, code) for code in every],
        initial=[code for code in every if code not in left_out],
        widget=forms.CheckboxSelectMultiple,
    )
    if form.is_valid():
        request.session[LEFT_OUT] = sorted({*every} - {*form.cleaned_data["tables"]})
        return redirect("section")
    return render(request, "form", title=_("Choose my tables"), form=form, button=_("Save"))


@for_roles(Role.SUPERVISOR)
def seat(request: HttpRequest, table: str, number: int = 0) -> HttpResponse:
    """Serve a seat's page, or with no `number` the page for someone who has no seat."""
    [tile] = tiles_of([_counted(table)])
    if number > len(tile.seats):
        raise Http404
    there = tile.seats[number - 1] if number else None
    title = f"{table} · {_('Seat {seat}').format(seat=number) if number else _('No seat')}"
    form = SeatForm(request.POST or None, tile.state, there)
    if form.is_valid():
        try:
            form.seat_newcomer(sender := Sender(request.user.pk))
            return _back(request, table, f"{title}: {form.enter(sender)}")
        except (*REFUSALS, Malformed) as error:  # afresh, since someone may have been seated
            messages.error(request, message_of(error))
            return redirect(request.path)
    if there and there.patron:
        record_look("seats", request.user.pk)
    return render(request, "pit/seat", title=title, form=form, seat=there)


@for_roles(Role.SUPERVISOR)
def act(request: HttpRequest, table: str, name: str) -> HttpResponse:
    if name not in FORMS:
        raise Http404
    form = FORMS[name](request.POST or None, states.current(_counted(table)))
    if form.is_valid():
        with refusals_on(form):
            return _back(request, table, f"{table}: {form.enter(Sender(request.user.pk))}")
    if form.names_patrons:
        record_look("seats", request.user.pk)
    return render(request, "pit/act", title=f"{table} · {form.title}", form=form)


@for_roles(Role.SUPERVISOR)
def slip(request: HttpRequest, table: str, name: str) -> HttpResponse:
    """Issue a fill or a credit for any table, from its tile on the pit screen."""
    form = FORMS[name](request.POST or None, states.current(get_object_or_404(Table, pk=table).pk))
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, isolated(f"{table}: {form.enter(Sender(request.user.pk))}"))
            return redirect("pit")
    return render(request, "pit/act", title=f"{table} · {form.title}", form=form)


def _counted(table: str) -> str:
    return get_object_or_404(Table.objects.exclude(game=None), pk=table).code


def _back(request: HttpRequest, table: str, done: str) -> HttpResponse:
    messages.success(request, isolated(done))
    return redirect(f"{reverse('section')}#table-{table}")
