"""The review queue of the whole house, and the reviews that have been made."""

import secrets
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core import indexing
from audit.models import Round, Shift
from audit.rounds.public import StoredRound, TimelineLine, timeline_of
from audit.shifts import reviews
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.review.queue import NO_PIN, REVIEWERS, STEPS, ActReviewed, Item, Queue
from tables.floor.shifts.working import DealerChanged
from tables.models import Event, Note, Role
from tables.pages.base import ForOtherRoles, for_roles, holds, render, scope_of, staff_of
from tables.pages.fields import AmountField
from tables.pages.texts import LongTextField
from tables.wording.messages import message_of
from tables.wording.money import money, signed, stored

READERS = (*REVIEWERS, Role.SURVEILLANCE)
SHOWN = 50  # acts
SHIFTS_ON_A_PAGE = 20


@dataclass(frozen=True)
class Row:
    item: Item
    why: str
    worth: int | None
    what: list[str]
    people: str
    rounds: list[str]
    talk: list[reviews.ReviewLine]
    may: set[str]  # the steps that the reader may take
    obstacle: str  # why they may not accept it
    is_sent: bool  # a step on it has just been refused, and its form keeps what was typed


class ReviewForm(forms.Form):
    shift = forms.IntegerField(min_value=1, max_value=2**53)
    events = forms.RegexField(r"^[0-9]{1,15}( [0-9]{1,15}){0,99}\Z")
    step = forms.ChoiceField(choices=[(step, step) for step in STEPS])
    text = LongTextField(
        required=False,
        error_messages={
            "max_length": gettext_lazy("A question or an explanation may have 2,000 characters.")
        },
    )
    loss = AmountField(required=False)
    key = forms.RegexField(r"^[0-9a-f]{32}\Z")


@for_roles(*READERS, takes=["shift"])
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if not holds(request, *REVIEWERS):
            raise ForOtherRoles(*REVIEWERS)
        if not (errors := _take_step(request, ReviewForm(request.POST))):
            return redirect(request.get_full_path())
        for error in errors:
            messages.error(request, error)
    indexing.keep_up()
    shifts = Shift.objects.filter(scope_of(request).by(), unreviewed__gt=0).order_by("id")
    if (only := request.GET.get("shift", "")).isdecimal():
        shifts = shifts.filter(pk=int(only[:15]))
    groups, room = [], SHOWN
    for shift in shifts[:SHOWN]:
        if items := Queue.of(shift.pk).unreviewed[:room]:
            rows = [_row(item, request) for item in items]
            all_of = [r.item.record.seq for r in rows if "accepted" in r.may and not r.talk]
            groups.append((shift, rows, all_of if len(all_of) > 1 else []))
            room -= len(items)
    return render(
        request,
        "shifts/review",
        title=_("Review"),
        groups=groups,
        more=sum(shifts.values_list("unreviewed", flat=True)) - (SHOWN - room),
        key=secrets.token_hex(16),
        sent=request.POST,
    )


@for_roles(*READERS, takes=["not-accepted", "page"])
def history(request: HttpRequest) -> HttpResponse:
    indexing.keep_up()
    is_narrowed = "not-accepted" in request.GET
    shifts = Shift.objects.filter(scope_of(request).by()).order_by("-id")
    shifts = shifts.filter(not_accepted=True) if is_narrowed else shifts.filter(reviewed=True)
    listed = Paginator(shifts, SHIFTS_ON_A_PAGE).get_page(request.GET.get("page"))
    queues, sections = Queue.of_each(shift.pk for shift in listed), []
    for shift in listed:
        items = [item for item in queues[shift.pk].items.values() if item.steps]
        items = [item for item in items if item.status == "not-accepted" or not is_narrowed]
        title = _("Table {table}, shift {shift}").format(table=shift.table, shift=shift.pk)
        sections.append(reviews.review_section(items, title))
    return render(
        request,
        "shifts/reviews",
        title=_("Past reviews"),
        sections=sections,
        listed=listed,
        is_narrowed=is_narrowed,
    )


def _take_step(request: HttpRequest, form: ReviewForm) -> list[Any]:
    """Take the step, and return what was wrong with it."""
    if not form.is_valid():
        return [error for errors in form.errors.values() for error in errors]
    data, errors = form.cleaned_data, []
    shift = get_object_or_404(Shift, scope_of(request).by(), pk=data["shift"])
    reason = Note.keep(data["text"]) if data["text"] else None
    loss = stored(data["loss"]) if data["loss"] else None
    for event in map(int, data["events"].split()):
        # Under a key, so that a double click or a reload takes the step only once.
        key = f"review-{data['key']}-{event}-{data['step']}"
        sender = Sender(staff_of(request).pk, key=key, reason=reason)
        outcome = book.enter(shift.table, ActReviewed(shift.pk, event, data["step"], loss), sender)
        if outcome.refusal:
            errors.append(message_of(outcome.refusal))
    return errors


def _row(item: Item, request: HttpRequest) -> Row:
    record, people, reader = item.record, reviews.people_in([item]), staff_of(request).pk
    credits = [f"{people.name(record.by)}."]
    if record.approver:
        credits.append(_("Approved by {name}.").format(name=people.name(record.approver)))
    reasons = dict.fromkeys(people.text(act.reason) for act in item.acts if act.reason)
    if reasons:
        credits.append(_("Reason: {text}").format(text="; ".join(reasons)))
    sent = request.POST.get("shift"), request.POST.get("events")
    may_review = holds(request, *REVIEWERS)
    obstacle = item.objection("accepted", reader) if may_review else None
    return Row(
        item,
        reviews.review_cause(item),
        reviews.worth(item),
        _what(item),
        " ".join(credits),
        _rounds_after(item) if item.why == NO_PIN else [record.subject] if record.subject else [],
        reviews.steps(item, people),
        {step for step in STEPS if may_review and item.objection(step, reader) is None},
        message_of(obstacle) if obstacle else "",
        sent == (str(record.shift), str(record.seq)),
    )


def _what(item: Item) -> list[str]:
    """Return each act with what it replaced, and then what that came to for each seat."""
    round = StoredRound.find(item.record.subject or "") if item.why != NO_PIN else None
    seqs = {act.seq for act in item.acts}
    told = [
        " ".join([f"{line.whose}:" * bool(line.whose), f"{line.what}.", _in_place_of(line)])
        for line in (timeline_of(round) if round else ())
        if line.seq in seqs
    ]
    dealt = round.replay.dealt if round else None
    if dealt and item.weight and not dealt.is_open:
        nets = dealt.round.nets()
        ended = _("Seat {seat} ended the round on {net}. The changes may have moved {amount}.")
        told += (
            ended.format(seat=seat, net=signed(nets.get(int(seat), 0)), amount=money(amount))
            for seat, amount in item.weight.by_seat.items()
        )
    return told or [reviews.review_subject(item)]


def _in_place_of(line: TimelineLine) -> str:
    sentence = _("In place of: {entries}.").format(entries=", ".join(line.replaced))
    return sentence if line.replaced else ""


def _rounds_after(item: Item) -> list[str]:
    """Return the rounds that were dealt from this act until the next dealer signed in."""
    record = item.record
    changes = Event.objects.filter(shift=record.shift, kind=DealerChanged.kind, seq__gt=record.seq)
    until = changes.order_by("seq").values_list("seq", flat=True).first()
    rounds = Round.objects.filter(shift=record.shift or 0, last_seq__gte=record.seq)
    rounds = rounds.filter(first_seq__lt=until) if until else rounds
    return list(rounds.order_by("first_seq").values_list("id", flat=True))
