"""A patron's page, a table's seats, and the list as a file."""

from datetime import datetime, timedelta
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core import indexing
from audit.core.documents.document import Cell, Link, Section
from audit.core.forms import refusals_on
from audit.models import CashCase, Loan, Payment, Sitting, Visit
from audit.patrons import alerts, cash, charts, documents, events
from audit.patrons.forms import MergeForm, SeatForm, enter_seating
from audit.patrons.index import CAGE_IN, CAGE_OUT
from audit.patrons.rating import Terms
from audit.patrons.views.remarks import Remarks
from tables.errors import Refusal
from tables.floor.kinds import Sender
from tables.floor.patrons import merging, register
from tables.floor.patrons.register import MERGERS, SEE_NAMES
from tables.floor.patrons.seats import SeatChanged
from tables.models import Patron, Role, Table
from tables.pages.base import for_roles, holds, render, scope_of
from tables.pages.confirming import confirm
from tables.wording import labels, steps
from tables.wording.messages import message_of
from tables.wording.money import amount_of, stored

SHOWN = 50  # of a patron's visits, payments and markers


def warn_cashier(request: HttpRequest, person: Patron) -> None:
    if holds(request, Role.CASHIER):
        for warning in alerts.for_the_cage(person, timezone.now()).values():
            messages.warning(request, warning)


@for_roles(*SEE_NAMES)
def patron(request: HttpRequest, id: int) -> HttpResponse:
    person = get_object_or_404(Patron, pk=id).person
    events.record_look("page", request.user.pk, person.pk)
    may_merge = holds(request, *MERGERS) and not person.is_erased
    if may_merge and "unmerge" in request.POST:
        return _unmerge(request)
    remarks = Remarks(request, person)
    if remarks.were_saved():
        return redirect("patron", person.pk)
    form = MergeForm(request.POST if "into" in request.POST else None) if may_merge else None
    if form and form.is_valid() and (kept := _merge(request, person, form)):
        return redirect("patron", kept.pk)
    indexing.catch_up(0)
    ids, terms, scope = person.ids, Terms(), scope_of(request)
    visits = list(Visit.objects.filter(scope.by(), patron__in=ids).order_by("-opened"))
    rows = [[v.opened, v.table, *documents.rated([v], terms)] for v in visits[:SHOWN]]
    total = [_("Total"), len(visits), *documents.rated(visits, terms)] if visits else []
    loans = (
        Loan.objects.filter(scope.by(), patron__in=ids)
        .select_related("patron")
        .order_by("-owed", "-pk")
    )
    cases = CashCase.objects.filter(patron__in=ids).order_by("-id")
    reads_cases = holds(request, *documents.READERS) and scope.is_whole_house
    sections = [
        _payments(request, person),
        documents.loans(loans[:SHOWN], names=False),
        documents.cases(cases[: SHOWN * reads_cases], names=False),
    ]
    today = cash.today(person)
    warn_cashier(request, person)
    return render(
        request,
        "patrons/patron",
        title=" ".join([person.card, person.name]),
        patron=person,
        days=visits and (visits[-1].gaming_day - timedelta(days=1), visits[0].gaming_day),
        excluded=person.excluded_as(timezone.now()),
        twins=sorted(person.others_with_document(), key=lambda each: each.card),
        cash_in=today.cash("in"),
        cash_out=today.cash("out"),
        visits=Section(
            _("Visits"),
            [_("Since"), _("Table"), *documents.rating_columns()],
            rows,
            total,
            chart=partial(charts.history, person, visits[::-1], terms),
        ),
        sections=[section for section in sections if section.rows],
        remarks=remarks,
        merging=form,
        merged=_merged(person),
    )


def _merge(request: HttpRequest, person: Patron, form: MergeForm) -> Patron | None:
    into = form.cleaned_data["into"]
    warning = merging.warning(person, into)
    if confirm(form, [message_of(warning)] if warning else []):
        with refusals_on(form):
            sender = Sender(request.user.pk)
            return merging.merge(person.card, into.card, sender, confirmed=bool(warning))
    return None


def _unmerge(request: HttpRequest) -> HttpResponse:
    sender, may_exclude = Sender(request.user.pk), holds(request, *register.EDITORS["exclusion"])
    try:
        apart = merging.unmerge(request.POST["unmerge"], sender, may_exclude=may_exclude)
    except Refusal as refusal:
        messages.error(request, message_of(refusal))
        return redirect(request.path)
    done = _("{card} is a patron of their own again. Check the details and limits of both.")
    messages.success(request, done.format(card=apart.card))
    return redirect("patron", apart.pk)


def _merged(person: Patron) -> list[tuple[Patron, datetime]]:
    """Return each row that was merged into this person, and when."""
    rows = Patron.objects.filter(merged_into=person).in_bulk()
    merges = merging.merges_of(person) if rows and not person.is_erased else {}
    return [(rows[id], record.moment) for id, record in merges.items()]


def _payments(request: HttpRequest, person: Patron) -> Section:
    kinds = {CAGE_IN: documents.DIRECTIONS["in"], CAGE_OUT: documents.DIRECTIONS["out"]}
    rows: list[list[Cell]] = []
    own = Payment.objects.filter(
        scope_of(request).by("stream"), patron__in=person.ids, amount__gt=0
    )
    nameable = set(cash.nameable().filter(patron__in=person.ids).values_list("pk", flat=True))
    for each in own.order_by("-time")[:SHOWN]:
        link: Cell = ""
        if each.kind in kinds and holds(request, Role.CASHIER):
            query = {"patron": person.pk, "replaces": each.seq}
            link = Link(_("Amend it"), reverse("cage-cash", query=query))
        elif each.pk in nameable and holds(request, *MERGERS):
            link = Link(_("Not theirs"), reverse("name-buy-ins", query={"payment": each.pk}))
        kind = str(kinds.get(each.kind) or labels.label(each.kind))
        rows.append([each.time, documents.place(each.stream), kind, amount_of(each.amount), link])
    return Section(_("Payments"), [_("Time"), _("Where"), _("Kind"), _("Amount"), ""], rows)


@for_roles(Role.SUPERVISOR)
def seats(request: HttpRequest, table: str) -> HttpResponse:
    most = get_object_or_404(Table, pk=table).seats
    indexing.keep_up()
    there = Sitting.objects.filter(table=table, end_seq=Sitting.STILL_THERE)
    # Someone may still be on a seat that the table has lost, and has to be taken off it.
    form = SeatForm(request.POST or None, max([most, *there.values_list("seat", flat=True)]))
    if form.is_valid():
        with refusals_on(form):
            _seat(table, form, Sender(request.user.pk))
            return redirect(request.path)
    terms = Terms()
    rows = [
        [
            " · ".join([steps.place(each.seat, each.spot), *[_("Turned away")] * each.excluded]),
            documents.patron_cell(each.visit.patron, names=True),
            *documents.rated([each.visit], terms),
        ]
        for each in there.select_related("visit__patron__merged_into").order_by("seat", "-spot")
    ]
    events.record_look("seats", request.user.pk)
    section = Section(_("Patrons"), [_("Seat"), _("Patron"), *documents.rating_columns()], rows)
    title = _("Patrons at {table}").format(table=table)
    return render(request, "patrons/seats", title=title, section=section, form=form)


def _seat(table: str, form: SeatForm, sender: Sender) -> None:
    data = form.cleaned_data
    chips = None if data["chips"] is None else stored(data["chips"])
    patron = data["patron"].pk if data["patron"] else None
    act = SeatChanged(data["seat"], patron, data["spot"], chips=chips, since_time=data["since"])
    enter_seating(table, act, data["guest"], sender)
