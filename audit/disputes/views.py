"""Disputes: opening one, and its page."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from audit.core.documents import download
from audit.core.documents.document import Section
from audit.core.forms import REFUSALS
from audit.core.people import People
from audit.disputes import steps, summary, warnings
from audit.disputes.case import Case
from audit.disputes.events import FileAttached
from audit.disputes.forms import STEP_FORMS, DisputeForm, OpenForm
from audit.integrity.public import exported
from audit.models import Attachment, Dispute
from audit.rounds.public import StoredRound, explain_payout
from tables.errors import Refusal
from tables.models import Role
from tables.pages.base import for_roles, holds, render, require_table, scope_of, staff_of
from tables.pages.confirming import confirm
from tables.wording.messages import message_of

_INVESTIGATORS = (Role.AUDITOR, Role.SUPERVISOR)
READERS = (*_INVESTIGATORS, Role.MANAGER, Role.CASHIER)


@for_roles(Role.SUPERVISOR, takes=None)
def new(request: HttpRequest) -> HttpResponse:
    form = OpenForm(request.POST or None, initial={"round": request.GET.get("round")})
    if form.is_valid():
        require_table(request, form.cleaned_data["round"].rpartition("-")[0])
    if form.is_valid() and confirm(
        form, warnings.of_opening(form.cleaned_data["round"], form.cleaned_data["seat"])
    ):
        try:
            case = steps.open_dispute(staff_of(request), **form.cleaned_data)
            return redirect("dispute", case.number)
        except Refusal as refusal:
            form.add_error(None, message_of(refusal))
    return render(request, "form", title=_("Open a dispute"), form=form, button=_("Open a dispute"))


@for_roles(*READERS, takes=None)
def page(request: HttpRequest, id: int) -> HttpResponseBase:
    case = Case.find(get_object_or_404(Dispute, scope_of(request).by_round(), pk=id).pk)
    stored = StoredRound.find(case.round) if case else None
    if case is None or stored is None:
        raise Http404
    if "file" in request.GET:
        return _attachment(request, case)
    if evidence := exported(request, stored, case):
        return evidence
    by, sent = staff_of(request), request.POST.get("step")
    allowed = [form for form in STEP_FORMS if by.holds(*form.roles)]
    if request.method == "POST" and sent not in [form.name for form in allowed]:
        raise PermissionDenied
    forms = [
        f(case, by, *([request.POST, request.FILES] if f.name == sent else [])) for f in allowed
    ]
    for form in forms:
        if _taken(form):
            messages.success(
                request, summary.dispute_steps(Case.find(case.number) or case)[-1].what
            )
            return redirect(request.path)
    dealt = stored.replay.dealt
    payouts = [p for p in dealt.payouts if p.seat == case.seat] if dealt else []
    return render(
        request,
        "disputes/dispute",
        title=_("Dispute {number}").format(number=case.number),
        case=case,
        facts=Section("", (), summary.dispute_facts(case)),
        payouts=[explain_payout(payout, dealt.round) for payout in payouts if dealt],
        steps=summary.dispute_steps(case),
        others=summary.dispute_section(_("Other disputes on this round"), case.others()),
        forms=[form for form in forms if form.is_due() or form.is_bound],
        is_auditor=holds(request, Role.AUDITOR),
        investigates=holds(request, *_INVESTIGATORS),
    )


def _attachment(request: HttpRequest, case: Case) -> HttpResponse:
    if not holds(request, *_INVESTIGATORS):
        raise PermissionDenied
    records = case.of_kind(FileAttached.kind)
    named = [each for each in map(FileAttached.of, records) if each.file == request.GET["file"]]
    if not named:
        raise Http404
    file = get_object_or_404(Attachment, pk=named[0].file)
    if file.true_digest() != file.digest:
        messages.error(request, _("This file has been altered since it was attached."))
        return redirect(request.path)
    name = People(records).text(named[0].name)
    what = f"{case.subject} file {file.digest}"
    # Never under its own type: a browser must not run what someone attached.
    untyped = download.File(bytes(file.content), name, "application/octet-stream")
    return download.hand_out(untyped, request.user.pk, what)


def _taken(form: DisputeForm) -> bool:
    """Take the form's step, if it was sent. Return False if not, or if it was refused."""
    if not form.is_valid():
        return False
    # A step that is no longer due is refused outright, with no question first.
    if form.is_due() and not confirm(form, form.warnings(**form.cleaned_data)):
        return False
    try:
        form.take(**form.cleaned_data)
    except REFUSALS as refusal:
        form.add_error(None, message_of(refusal))
    return not form.errors
