"""The pages for patrons' cash and markers."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core import indexing
from audit.core.documents.document import Cell, Section, shown
from audit.core.forms import WitnessedForm, refusals_on
from audit.core.people import People
from audit.models import Loan
from audit.patrons import cases, cash, documents, events
from audit.patrons.forms import CageForm, ClosingForm, NamingForm, RepaymentForm, TableDayForm
from audit.patrons.index import CAGE_IN
from audit.patrons.views.register import warn_cashier
from tables.floor.kinds import Sender
from tables.floor.patrons import markers, register
from tables.floor.patrons.credit import Marker, MarkerUpdated
from tables.floor.patrons.register import MERGERS, SEE_NAMES
from tables.models import HOUSE_STREAM, House, Note, Patron, Role, TableScope
from tables.pages.base import for_roles, holds, render, scope_of
from tables.wording.messages import together
from tables.wording.money import money


@for_roles(Role.CASHIER, takes=["patron", "replaces"])
def cage_cash(request: HttpRequest) -> HttpResponse:
    id = request.GET.get("patron", "")
    patron = Patron.objects.filter(pk=id[:15]).first() if id.isdecimal() else None
    initial: dict[str, object] = {"patron": patron and patron.card}
    lead, seq = (
        _("Cashed chips are cash out. Add a guest to the register first."),
        request.GET.get("replaces", ""),
    )
    if seq.isdecimal():
        initial["replaces"] = seq
    if seq.isdecimal() and (old := cash.at_cage(int(seq[:15]))):
        initial["direction"] = "in" if old.kind == CAGE_IN else "out"
        lead = _("It now stands at {amount}. What you enter takes its place.").format(
            amount=money(old.amount)
        )
    form = CageForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            data, sender = form.cleaned_data, Sender(request.user.pk)
            person = data["patron"]
            cash.note_at_cage(person, data["direction"], data["amount"], sender, data["replaces"])
            indexing.keep_up()
            messages.success(request, _("{amount} is noted.").format(amount=money(data["amount"])))
            return redirect("patron", person.pk)
    if patron:
        warn_cashier(request, patron.person)
    title = _("Cash at the cage")
    return render(request, "form", title=title, lead=lead, form=form, button=_("Save"))


@for_roles(*MERGERS, takes=["payment", "table", "day"])
def name_buy_ins(request: HttpRequest) -> HttpResponse:
    """Offer the payments in the address, or all at one table and day that name nobody."""
    indexing.keep_up()
    which = Q(pk__in=[id for id in request.GET.getlist("payment") if id.isprintable()])
    if (asked := TableDayForm(request.GET)).is_valid():
        table, day = asked.cleaned_data["table"], asked.cleaned_data["day"]
        which = Q(stream=table, gaming_day=day, patron=None, amount__gt=0)
    payments = cash.nameable().filter(which, scope_of(request).by("stream")).order_by("time")
    form, sender = NamingForm(request.POST or None, list(payments)), Sender(request.user.pk)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            data = form.cleaned_data
            patron = data["patron"] or register.save(Patron(description=data["guest"]), sender)
            cash.name_buy_ins(data["payments"], patron, sender)
            return redirect("patron", patron.pk)
    lead = _("Tick the payments that were one person's, and say who that was.")
    title = _("Whose cash was it?")
    return render(request, "form", title=title, lead=lead, form=form, button=_("Save"))


@for_roles(*documents.READERS, whole_house=True)
def cash_cases(request: HttpRequest) -> HttpResponse:
    may_close = holds(request, Role.COMPLIANCE)
    form = ClosingForm(request.POST if may_close and request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            data = form.cleaned_data
            cases.close(data["case"], data["reference"], Sender(request.user.pk))
            return redirect(request.path)
    indexing.keep_up()
    cases.open_what_is_due(timezone.now())
    indexing.keep_up()
    events.record_look("cases", request.user.pk)
    names, every = holds(request, *SEE_NAMES), cases.WITH_PATRONS
    waiting = list(every.filter(closed=None).order_by("id")[:100])
    listed = documents.cases(waiting, names)
    apart = (listed._replace(title="", rows=[row]) for row in listed.rows)
    return render(
        request,
        "patrons/cases",
        title=_("Cash cases"),
        form=form,
        may_close=may_close,
        waiting=list(zip(waiting, apart, strict=True)),
        closed=documents.cases(every.exclude(closed=None).order_by("-closed")[:30], names)._replace(
            title=_("Lately closed")
        ),
        files_nothing=documents.FILES_NOTHING,
    )


@for_roles(*documents.READERS, Role.CASHIER)
def marker(request: HttpRequest, number: int) -> HttpResponse:
    indexing.keep_up()
    loan = get_object_or_404(Loan, scope_of(request).by(), pk=number)
    patron, found = loan.patron.person, Marker.find(number)
    is_cashier, step = holds(request, Role.CASHIER), request.POST.get("step")
    is_staff = is_cashier or holds(request, Role.SUPERVISOR)
    offered = {
        "pass": (
            forms.Form,
            _("Pass it to the cage"),
            is_staff and found.owed and not found.at_cage,
        ),
        "repay": (
            RepaymentForm,
            _("Take a repayment"),
            is_cashier and found.owed and found.at_cage,
        ),
        "undo": (WitnessedForm, _("Take the last step back"), is_staff and found.standing),
    }
    steps = {
        name: (kind(request.POST if step == name else None, auto_id=f"{name}_%s"), button)
        for name, (kind, button, is_offered) in offered.items()
        if is_offered
    }
    if step in steps and (form := steps[step][0]).is_valid():
        with refusals_on(form):
            _take(number, form, request)
            return redirect(request.path)
    warn_cashier(request, patron)
    if names := holds(request, *SEE_NAMES):
        events.record_look("marker", request.user.pk, patron.pk)
    return render(
        request,
        "patrons/marker",
        title=_("Marker {number}").format(number=number),
        marker=found,
        house=House.current(),
        who=shown(documents.patron_cell(patron, names)),
        patron_page=reverse("patron", args=[patron.pk]),
        history=_history(found, scope_of(request)),
        steps=steps,
    )


def _take(number: int, form: forms.Form, request: HttpRequest) -> None:
    sender, data = Sender(request.user.pk), form.cleaned_data
    if isinstance(form, WitnessedForm):
        sender = sender._replace(approver=form.second().pk, reason=Note.keep(data["reason"]))
        seen = request.POST.get("seen", "")
        markers.undo(number, int(seen[:9]) if seen.isdecimal() else 0, sender)
    elif isinstance(form, RepaymentForm):
        markers.repay_at_cage(number, data["amount"], data["paid_with"] == "cash", sender)
    else:
        markers.pass_to_cage(number, sender)


def _history(marker: Marker, scope: TableScope) -> Section:
    """List a marker's steps. Of one at another venue, it does not say where, who or why."""
    people = People(marker.records)
    rows: list[list[Cell]] = []
    for record in marker.records:
        step = MarkerUpdated.of(record)
        if step.table and not scope.has(step.table):
            rows.append([record.moment, _("Another venue"), step.sentence(), "", ""])
            continue
        where = documents.place(step.table or HOUSE_STREAM)
        by = together(filter(None, map(people.name, (record.by, record.approver))))
        rows.append([record.moment, where, step.sentence(), by, people.text(record.reason)])
    return Section("", (_("Time"), _("Where"), _("What"), _("By"), _("Reason")), rows)
