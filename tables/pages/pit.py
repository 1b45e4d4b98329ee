"""The pit screen: every table live, and the calls that wait for a supervisor."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tables.api.answers import what_is_next
from tables.errors import Refusal
from tables.floor import book, states
from tables.floor.access import pairing
from tables.floor.approvals import CallAnswered
from tables.floor.failover import breaks, losses
from tables.floor.hours import TO_COUNT
from tables.floor.kinds import Sender
from tables.floor.mistakes import calls
from tables.floor.play.shoes import waiting_rules
from tables.floor.review.queue import Queue
from tables.floor.state import TableState
from tables.models import Device, House, Note, Role, Staff, Table, TableScope, Venue
from tables.models.game import game_name
from tables.models.tokens import DeviceKind
from tables.pages.base import for_roles, holds, scope_of, staff_of
from tables.pages.tablet import pairing_context
from tables.wording.labels import OUTSIDE
from tables.wording.messages import isolated, message_of
from tables.wording.money import money

# A tablet asks for news every few seconds; a reader speaks only when a card passes.
SILENT_AFTER = {DeviceKind.TABLET: timedelta(seconds=30), DeviceKind.READER: timedelta(minutes=5)}


@dataclass(frozen=True)
class Tile:
    state: TableState
    dealer: Staff | None
    prompt: str
    silent: list[Device]
    call: str | None
    reason: str
    worth: str = ""  # of the shift's corrections and rulings
    camera: str = ""
    venue: Venue | None = None
    is_elsewhere_too: bool = False  # its dealer is signed in at another open table

    @property
    def is_unlicensed(self) -> bool:
        last = self.dealer.licence_until if self.dealer and self.state.shift else None
        return last is not None and last < House.current().gaming_day(timezone.now())

    @property
    def outside(self) -> list[str]:
        terms, now = self.state.setup.terms, timezone.now()
        if not terms:
            return []
        is_in_hours = not self.state.shift or terms.is_open(now, TO_COUNT)
        within = {"hours": is_in_hours, "licence": terms.is_licensed(now)}
        return [str(OUTSIDE[cause]) for cause, is_within in within.items() if not is_within]

    @property
    def limits(self) -> str:
        return " \u2013 ".join(map(money, self.state.setup.main_limits))

    @property
    def seats(self) -> list[tuple[int, str]]:
        """Each seat, and whether it is free, taken, or where someone was turned away."""
        state, found = self.state, dict.fromkeys(range(1, self.state.setup.seats + 1), "free")
        bets = state.current.round.bets if state.current else ()
        taken = [bet.seat for bet in bets] + [each.seat for each in state.seated]
        found |= dict.fromkeys(taken, "taken")
        found |= {each.seat: "turned-away" for each in state.seated if each.excluded}
        return sorted(found.items())

    @property
    def rules_wait(self) -> bool:
        return waiting_rules(self.state) is not None

    @property
    def urgency(self) -> tuple[bool, bool, str, bool, int]:
        return (
            not self.call,
            not self.state.is_held,
            str(self.venue or ""),
            self.state.shift is None,
            len(self.state.table),
        )


@require_safe
@for_roles(Role.SUPERVISOR, Role.SURVEILLANCE, Role.AUDITOR, Role.MANAGER, takes=["venue"])
def page(request: HttpRequest) -> HttpResponse:
    scope, asked = scope_of(request), request.GET.get("venue", "")
    rows = Table.objects.filter(scope.by("code")).select_related("venue").in_bulk()
    venues = sorted({row.venue for row in rows.values() if row.venue}, key=str)
    chosen = next((venue for venue in venues if str(venue.pk) == asked), None)
    rows = {code: row for code, row in rows.items() if chosen in (None, row.venue)}
    every = states.every()
    tables = [state for state in every if state.table in rows]
    dealing = Counter(state.dealer for state in every if state.shift and not state.setup.training)
    staff = Staff.objects.in_bulk({state.dealer for state in tables})
    devices = defaultdict(list)
    for device in Device.objects.filter(Q(pairing="") | Q(last_seen__isnull=False), revoked=False):
        devices[device.table_id].append(device)
    queues = Queue.of_each(state.shift for state in tables if state.shift)
    tiles = []
    for state in tables:
        tile = _tile(state, staff.get(state.dealer), devices[state.table])
        if (queue := queues.get(state.shift or 0)) and queue.worth:
            tile = replace(tile, worth=money(queue.worth))
        is_twice = state.shift and state.dealer and dealing[state.dealer] > 1
        tile = replace(tile, is_elsewhere_too=bool(is_twice) and not state.setup.training)
        tiles.append(replace(tile, camera=rows[state.table].camera, venue=rows[state.table].venue))
    context = {
        "tiles": sorted(tiles, key=lambda t: t.urgency),
        "break": _break(scope),
        "venues": venues,
        "venue": chosen,
        "acts": holds(request, Role.SUPERVISOR),  # the others only watch
    }
    return render(request, "floor/pit.html", context)


def _break(scope: TableScope) -> dict[str, object] | None:
    if (record := breaks.unchecked()) is None:
        return None
    reported = [each for each in losses.since(record.moment) if scope.has(each.stream)]
    return {
        "record": record,
        "noticed": breaks.BreakNoticed.of(record),
        "losses": [(each.stream, losses.LossReported.of(each).sentence()) for each in reported],
    }


@require_POST
@for_roles(Role.SUPERVISOR, whole_house=True)
def checked(request: HttpRequest, noticed: int) -> HttpResponse:
    breaks.mark_checked(noticed, staff_of(request))
    return redirect("pit")


def _tile(state: TableState, dealer: Staff | None, devices: list[Device]) -> Tile:
    now, call, asked, reason = timezone.now(), state.call, None, None
    silent = [
        device
        for device in devices
        if state.shift
        and state.posted  # a counted table needs no device
        and (device.last_seen or not House.current().demo)  # whose tablets wait to be tried
        and now - (device.last_seen or device.created) > SILENT_AFTER[DeviceKind(device.kind)]
    ]
    if call and call.status == "waiting":
        asked = isolated(calls.in_full(call, state))
        reason = Note.objects.filter(pk=call.reason).first()
    prompt = message_of(what_is_next(state).prompt) if state.posted else game_name(state.setup.game)
    return Tile(state, dealer, prompt, silent, asked, str(reason or ""))


class AnswerForm(forms.Form):
    call = forms.IntegerField(min_value=1, max_value=2**53)
    approved = forms.BooleanField(required=False)
    reason = forms.CharField(required=False, max_length=500)


@require_POST
@for_roles(Role.SUPERVISOR)
def answer(request: HttpRequest, table: str) -> HttpResponse:
    get_object_or_404(Table, pk=table)
    form = AnswerForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("A reason may have 500 characters at most."))
        return redirect("pit")
    reason = form.cleaned_data.pop("reason")
    sender = Sender(staff_of(request).pk, reason=Note.keep(reason) if reason else None)
    try:
        book.enter_or_raise(table, CallAnswered(**form.cleaned_data), sender)
    except Refusal as refusal:
        messages.error(request, f"{table}: {message_of(refusal)}")
    return redirect("pit")


@require_POST
@for_roles(Role.SUPERVISOR)
def spare(request: HttpRequest, table: str) -> HttpResponse:
    row = get_object_or_404(Table, pk=table)
    device, code = pairing.offer_spare(row, staff_of(request), timezone.now())
    return render(request, "floor/spare.html", {"device": device, **pairing_context(request, code)})
