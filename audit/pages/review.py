"""The review queue of the whole house."""

import secrets
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from audit.exports.people import People
from audit.models import Round, Shift
from audit.rounds import timeline
from audit.rounds.stored import StoredRound
from audit.search import indexing
from tables.floor import book
from tables.floor.hiding import fit_to_show
from tables.floor.kinds import Sender
from tables.floor.review.queue import NO_PIN, REVIEWERS, STEPS, ActReviewed, Item, Queue
from tables.floor.shifts.working import DealerChanged
from tables.models import Event, Note
from tables.pages.base import for_roles, reach_of, render, staff_of
from tables.records.payloads import describe
from tables.wording.labels import REVIEW_CAUSES, label
from tables.wording.speech import said

SHOWN = 50  # acts


@dataclass(frozen=True)
class Row:
    item: Item
    what: str
    why: str
    people: str
    rounds: list[str]
    talk: list[str]
    may: set[str]  # the steps that the reader may take


class StepForm(forms.Form):
    shift = forms.IntegerField(min_value=1, max_value=2**53)
    events = forms.RegexField(r"^[0-9]{1,15}( [0-9]{1,15}){0,99}\Z")
    step = forms.ChoiceField(choices=[(step, step) for step in STEPS])
    text = forms.CharField(required=False, max_length=2000)
    key = forms.RegexField(r"^[0-9a-f]{32}\Z")


@for_roles(*REVIEWERS)
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _take_step(request, StepForm(request.POST))
        return redirect(request.get_full_path())
    indexing.keep_up()
    shifts = Shift.objects.filter(reach_of(request).by(), unreviewed__gt=0).order_by("id")
    if (only := request.GET.get("shift", "")).isdecimal():
        shifts = shifts.filter(pk=int(only[:15]))
    groups, room = [], SHOWN
    for shift in shifts[:SHOWN]:
        if items := Queue.of(shift.pk).unreviewed[:room]:
            rows = [_row(item, staff_of(request).pk) for item in items]
            all_of = [r.item.record.seq for r in rows if "accepted" in r.may and not r.talk]
            groups.append((shift, rows, all_of if len(all_of) > 1 else []))
            room -= len(items)
    return render(
        request,
        "audit/review",
        title=_("Review"),
        groups=groups,
        more=sum(shifts.values_list("unreviewed", flat=True)) - (SHOWN - room),
        key=secrets.token_hex(16),
    )


def _take_step(request: HttpRequest, form: StepForm) -> None:
    if not form.is_valid():
        messages.error(request, _("A question or an explanation may have 2,000 characters."))
        return
    data = form.cleaned_data
    shift = get_object_or_404(Shift, reach_of(request).by(), pk=data["shift"])
    reason = Note.keep(data["text"]) if data["text"] else None
    for event in map(int, data["events"].split()):
        # Under a key, so that a double click or a reload takes the step only once.
        key = f"review-{data['key']}-{event}-{data['step']}"
        origin = Sender(staff_of(request).pk, key=key, reason=reason)
        outcome = book.enter(shift.table, ActReviewed(shift.pk, event, data["step"]), origin)
        if outcome.refusal:
            messages.error(request, said(outcome.refusal))


def _row(item: Item, reader: int) -> Row:
    record, people = item.record, People([item.record, *item.steps])
    talk = [
        f"{label(ActReviewed.of(step).step)}, {people.name(step.by)}: {people.text(step.reason)}"
        for step in item.steps
    ]
    said_of = [f"{people.name(record.by)}."]
    if record.approver:
        said_of.append(_("Approved by {name}.").format(name=people.name(record.approver)))
    if record.reason and not record.subject:  # a round's own lines have their reasons
        said_of.append(_("Reason: {text}").format(text=people.text(record.reason)))
    return Row(
        item,
        _what(item),
        str(REVIEW_CAUSES.get(item.why, item.why)),
        " ".join(said_of),
        _rounds_after(item) if item.why == NO_PIN else [record.subject] if record.subject else [],
        talk,
        {step for step in STEPS if item.objection(step, reader) is None},
    )


def _what(item: Item) -> str:
    """With what it replaced and paid, as its round's page says."""
    [record] = fit_to_show([item.record])
    stored = StoredRound.find(record.subject or "") if item.why != NO_PIN else None
    for line in timeline.lines(stored) if stored else ():
        if line.seq == record.seq:
            return " ".join([f"{line.whose}:" * bool(line.whose), f"{line.what}.", *line.remarks])
    return describe(record.kind, record.entry)


def _rounds_after(item: Item) -> list[str]:
    """Those that were dealt until the next dealer signed in."""
    record = item.record
    changes = Event.objects.filter(shift=record.shift, kind=DealerChanged.kind, seq__gt=record.seq)
    until = changes.order_by("seq").values_list("seq", flat=True).first()
    rounds = Round.objects.filter(shift=record.shift or 0, last_seq__gte=record.seq)
    rounds = rounds.filter(first_seq__lt=until) if until else rounds
    return list(rounds.order_by("first_seq").values_list("id", flat=True))
