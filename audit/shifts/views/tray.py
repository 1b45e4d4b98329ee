"""What a shift's tray should hold, its recorded chips and cash, and amending a wrong figure."""

from datetime import date
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core import indexing
from audit.core.documents.document import shown
from audit.core.forms import WitnessedForm, entered
from audit.models import ClosedMonth, Shift
from audit.pit.public import levels
from audit.shifts.tray import as_text
from tables.floor.tray import ledger
from tables.floor.tray.amendments import MISSED, MOVE, FigureAmended
from tables.floor.tray.boxes import Box, BoxSplit, joined
from tables.floor.tray.ledger import BUY_INS, CASH_OUT, Ledger, Paperwork
from tables.models import Chip, Event, House, Role, Table
from tables.pages.base import for_roles, holds, render, require_table, staff_of
from tables.pages.counting import CountForm
from tables.pages.fields import AmountField
from tables.records.envelope import Data, Record
from tables.wording import labels
from tables.wording.money import from_stored, money, stored

READERS = (Role.SUPERVISOR, Role.CASHIER, Role.MANAGER, Role.AUDITOR, Role.SURVEILLANCE)
BOX = "box"  # as the figure to amend, it splits one that is shared


class AmountForm(WitnessedForm):
    amount = AmountField(label=gettext_lazy("The true amount"))

    def entry(self) -> Data:
        return {"amount": as_text(self.cleaned_data["amount"])}


class BuyInForm(AmountForm):
    paid_with = forms.ChoiceField(
        label=gettext_lazy("Paid with"), choices=[(kind, labels.CODES[kind]) for kind in BUY_INS]
    )

    def entry(self) -> Data:
        return super().entry() | {"paid_with": self.cleaned_data["paid_with"]}


class MissedBuyInForm(BuyInForm):
    seat = forms.TypedChoiceField(
        label=gettext_lazy("Seat"),
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = range(1, Table.objects.get(pk=self.initial["table"]).seats + 1)
        cast(forms.ChoiceField, self.fields["seat"]).choices = [("", "-"), *((n, n) for n in seats)]

    def entry(self) -> Data:
        return super().entry() | {"seat": self.cleaned_data["seat"]}


class RecountForm(CountForm, WitnessedForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        standing = {from_stored(chip): n for chip, n in self.initial.get("chips", {}).items()}
        in_use = Chip.objects.filter(in_use=True).values_list("value", flat=True)
        values = {*in_use, *map(from_stored, self.initial["counted"])}
        self.ask_for_chips(sorted(values, reverse=True), standing)

    def clean(self) -> dict[str, Any]:
        if self.chips is None:
            raise forms.ValidationError(_("Count the chips. For an empty tray, enter a 0."))
        return self.cleaned_data

    def entry(self) -> Data:
        return {"chips": self.chips}


class SplitForm(WitnessedForm):
    """Splits a drop box, by asking for the cash after each shift at which a box was taken off."""

    def __init__(self, data: Any, shifts: list[int]) -> None:
        super().__init__(data)
        self.shifts = shifts
        for shift in shifts:
            label = _("Cash in the box after shift {shift}").format(shift=shift)
            self.fields[f"cash_{shift}"] = AmountField(label=label, required=shift == shifts[-1])
        self.order_fields([f"cash_{shift}" for shift in shifts])

    def boxes(self) -> list[Box]:
        boxes, shifts = [], []
        for shift in self.shifts:
            shifts.append(shift)
            if (cash := self.cleaned_data[f"cash_{shift}"]) is not None:
                boxes.append(Box(shifts, stored(cash)))
                shifts = []
        return boxes


_MOVE_FORMS = {"repayment": AmountForm, CASH_OUT: AmountForm, **dict.fromkeys(BUY_INS, BuyInForm)}


def _figures(request: HttpRequest, found: Ledger) -> dict[str, tuple[str, int | None, Any]]:
    """Return each figure that the reader may see, with its label, amount and amending form."""
    figures: dict[str, tuple[str, int | None, Any]] = {}
    if holds(request, Role.SUPERVISOR):
        opener, closer = (count.total if count else None for count in (found.opener, found.closer))
        figures["opener"] = str(labels.FIGURES["opener"]), opener, RecountForm
        times = {record.seq: record.moment for record in found.records}
        for move in found.moves.values():
            label = f"{labels.label(move.kind)}, {shown(times[move.seq])}"
            figures[str(move.seq)] = (
                label,
                move.amount,
                None if move.marker else _MOVE_FORMS.get(move.kind),
            )
        if found.closed:
            figures["closer"] = str(labels.FIGURES["closer"]), closer, RecountForm
        if found.has_terminal:
            figures["terminal"] = str(labels.FIGURES["terminal"]), found.terminal, AmountForm
        figures[MISSED] = _("A buy-in that was never entered"), None, MissedBuyInForm
    if holds(request, Role.CASHIER) and found.cash is not None:
        cash = labels.FIGURES["cash"]
        label = labels.of_shifts(cash, joined(found.covers)) if _sharing(found) else str(cash)
        figures["drop"] = label, found.cash, AmountForm
    return figures


def _sharing(found: Ledger) -> str:
    """Return the sentence that says that a shift's box is shared, or nothing if it is its own."""
    message = _("Shifts {shifts} share one drop box, so its cash is for all of them together.")
    return message.format(shifts=joined(found.covers)) if len(found.covers) > 1 else ""


@for_roles(*READERS, takes=["amend"])
def page(request: HttpRequest, shift: int) -> HttpResponse:
    found = Ledger.of(shift)
    if found.opened is None:
        raise Http404
    table = require_table(request, found.opened.stream)
    figures = _figures(request, found)
    name = request.GET.get("amend", "")
    may_split = "drop" in figures and _sharing(found)
    if name == BOX and may_split:
        return _split(request, table, shift, found)
    if name not in figures or figures[name][2] is None:
        before = ledger.neighbour(table, shift, later=False)
        title = _("The tray of {table}, shift {shift}").format(table=table, shift=shift)
        missed = figures.pop(MISSED, None)
        context: Data = {"figures": figures, "missed": missed, "before": before and before.opened}
        context |= {"sharing": _sharing(found), "may_split": may_split, "shift": shift}
        context |= {"level": _level(request, shift), "is_closed": bool(found.closed)}
        context |= {"is_dealt": Shift.objects.filter(pk=shift, rounds__gt=0).exists()}
        return render(request, "shifts/tray", title=title, table=table, **context)
    label, amount, form_class = figures[name]
    move = found.moves[int(name)] if name.isdecimal() else None
    count = {"opener": found.opener, "closer": found.closer}.get(name)
    initial: Data = {"paid_with": move and move.kind, "chips": count.chips if count else {}}
    initial |= {"counted": found.chips_counted, "table": table}
    form = form_class(request.POST or None, initial=initial)
    if form.is_valid():
        which = {"figure": MOVE, "event": move.seq} if move else {"figure": name}
        amended = FigureAmended.from_stored({"shift": shift, **which, **form.entry()})
        if entered(request, form, table, amended):
            return _amended(request, shift)
    title = _("{table}, shift {shift}: {figure}").format(table=table, shift=shift, figure=label)
    stands = _("It now stands at {amount}. What you enter takes its place.")
    lead = "" if amount is None else stands.format(amount=money(amount))
    if name == "drop" and may_split:
        lead = f"{_sharing(found)} {lead}"
    if ClosedMonth.objects.filter(month=_month_of(found.opened)).exists():
        lead += " " + _("Its month is closed, so the change is booked in the first open month.")
    return render(request, "form", title=title, lead=lead, form=form, button=_("Amend it"))


def _level(request: HttpRequest, shift: int) -> list[tuple[str, str, str]]:
    """Return what an open shift's tray should hold, as headlines."""
    indexing.keep_up()
    found = levels(Shift.objects.filter(pk=shift)).values()
    return [(*fact, "") for level in found for fact in level.facts(staff_of(request))]


def _month_of(opened: Record) -> date:
    return House.current().gaming_day(opened.moment).replace(day=1)


def _split(request: HttpRequest, table: str, shift: int, found: Ledger) -> HttpResponse:
    form = SplitForm(request.POST or None, found.covers)
    if form.is_valid() and entered(request, form, table, BoxSplit(form.boxes())):
        return _amended(request, shift)
    lead = _(
        "{amount} was entered as one box for shifts {shifts} at {table}. Enter the cash of each "
        "box that there really was. Leave a shift empty if its box stayed on for the next."
    ).format(amount=money(found.cash or 0), shifts=joined(found.covers), table=table)
    title = _("Split the box")
    return render(request, "form", title=title, lead=lead, form=form, button=title)


def _amended(request: HttpRequest, shift: int) -> HttpResponse:
    messages.success(request, Paperwork.of(Ledger.of(shift).records[-1]).sentence())
    return redirect(request.path)


@for_roles(*READERS)
def latest(request: HttpRequest, table: str) -> HttpResponse:
    opened = Event.objects.filter(kind="shift-open", stream=table).order_by("-shift").first()
    if opened is None:
        raise Http404
    return redirect("tray", opened.shift)
