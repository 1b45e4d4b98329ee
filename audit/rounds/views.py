"""Finding a round, and reading it."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.forms import HiddenInput
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from audit.core.documents.document import Section
from audit.disputes.public import add_what_if
from audit.integrity.public import BadSeal, Folder, exported, is_sealed
from audit.models import Dispute, Round
from audit.patrons.public import patrons_in
from audit.rounds import choices, explaining, timeline
from audit.rounds.forms import PAGE, RoundSearch
from audit.rounds.stored import StoredRound
from audit.rounds.what_if import WhatIfForm
from audit.shifts.public import review_section
from tables.api.round_answers import felt_answer
from tables.blackjack.spots import parse_address
from tables.floor.review.queue import Queue
from tables.models import Patron, Role, RuleSet, Staff, Table
from tables.pages.base import (
    for_roles,
    holds,
    render,
    require_table,
    scope_of,
    staff_of,
)
from tables.records.rounds import UNPLAYABLE
from tables.wording.labels import HAPPENINGS
from tables.wording.money import money
from tables.wording.steps import place

READERS = (Role.AUDITOR, Role.MANAGER, Role.SUPERVISOR, Role.SURVEILLANCE)


@for_roles(*READERS, takes=RoundSearch.base_fields)
def search(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    form = RoundSearch(request.GET, scope)
    if not Patron.objects.exists():
        form.fields["patron"].widget = HiddenInput()
    rounds = list(form.rounds().filter(scope.by())[: PAGE + 1]) if form.is_valid() else []
    staff = Staff.objects.in_bulk({dealer for round in rounds for dealer in round.dealers})
    older = rounds[PAGE - 1].began.isoformat() if len(rounds) > PAGE else None
    found = [_found(round, staff) for round in rounds[:PAGE]]
    return render(
        request, "rounds/search", title=_("Find a round"), form=form, found=found, older=older
    )


@for_roles(*READERS, takes=None)
def page(request: HttpRequest, id: str) -> HttpResponseBase:
    stored = StoredRound.find(id)
    if stored is None:
        raise Http404
    require_table(request, stored.table)
    if evidence := exported(request, stored):
        return evidence
    is_auditor, dealt = holds(request, Role.AUDITOR), stored.replay.dealt
    what_if = WhatIfForm(dealt, request.GET) if dealt and not dealt.is_open else None
    answer = what_if.answer() if what_if and what_if.is_valid() else None
    disputes = Dispute.objects.filter(round=id)
    if request.method == "POST":
        if not is_auditor:
            raise PermissionDenied
        dispute = next((d for d in disputes if str(d.pk) == request.POST.get("dispute")), None)
        if not (what_if and answer and dispute):
            raise Http404
        supposed = {name: str(value) for name, value in what_if.cleaned_data.items() if value}
        add_what_if(dispute.pk, staff_of(request), {"supposed": supposed}, str(answer))
        return redirect("dispute", dispute.pk)
    lines, posted = timeline.timeline_of(stored), stored.replay.posted
    # Not for the floor, and not while it could still be advice.
    finished = dealt.round if dealt and not dealt.is_open else None
    valued = finished if holds(request, Role.AUDITOR, Role.MANAGER, Role.SURVEILLANCE) else None
    return render(
        request,
        "rounds/round",
        title=_("Round {round}").format(round=id),
        stored=stored,
        dealt=dealt,
        seated=patrons_in(id),
        dealers=Staff.objects.filter(pk__in=stored.dealers - {None}),
        camera=Table.objects.get(pk=stored.table).camera,
        rule_set=posted
        and RuleSet.objects.filter(name=posted.name, version=posted.version).first(),
        frames=[(line, line.dealt and felt_answer(line.dealt)) for line in lines],
        payouts=explaining.explain_payouts(dealt.round) if dealt else [],
        departures=explaining.departures(dealt.round) if dealt else [],
        history=timeline.hand_history(stored),
        sealed=_sealed(stored),
        offers_choices=valued is not None,
        choices=choices.section(valued) if valued and "choices" in request.GET else None,
        what_if=what_if,
        answer=answer,
        disputes=disputes,
        reviews=_reviews(stored),
        is_auditor=is_auditor,
        is_supervisor=holds(request, Role.SUPERVISOR),
    )


def _reviews(stored: StoredRound) -> Section | None:
    with suppress(*UNPLAYABLE):  # the page has to open, and `verify` names the damaged event
        items = Queue.of(stored.first.shift or 0).items.values()
        if own := [item for item in items if item.record.subject == stored.id]:
            return review_section(own)
    return None


def _sealed(stored: StoredRound) -> bool:
    with suppress(BadSeal):
        return is_sealed(stored.records[-1], Folder.ours().latest())
    return False


def _found(round: Round, staff: dict[int, Staff]) -> dict[str, object]:
    bets = {at: int(amount) for at, amount in (bet.split(":") for bet in round.bets)}
    dealers = round.dealers
    # The row has every bet that was ever entered, and everyone who had a hand in the round.
    needs_reading = "correction" in round.happened or len(dealers) > 1
    stored = StoredRound.find(round.id) if needs_reading else None
    if stored and stored.replay.dealt:
        bets = {bet.address: bet.amount for bet in stored.replay.dealt.round.bets}
        dealers = [each for each in dealers if each in stored.dealers]
    return {
        "round": round,
        "dealers": [staff[dealer] for dealer in dealers if dealer in staff],
        "bets": "; ".join(f"{place(*parse_address(at))}: {money(bet)}" for at, bet in bets.items()),
        "happened": _(", ").join(
            str(words) for name, words in HAPPENINGS.items() if name in round.happened
        ),
        "hand_win": money(round.hand_win),
    }
