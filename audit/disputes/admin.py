"""Disputes: opening one, and its page."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.admin import PageAdmin
from audit.core.documents import download
from audit.core.documents.document import Section
from audit.core.forms import REFUSALS
from audit.core.people import People
from audit.disputes import search, steps, summary, warnings
from audit.disputes.case import Case
from audit.disputes.events import FileAttached
from audit.disputes.forms import STEP_FORMS, OpenForm, StepForm
from audit.integrity import views
from audit.models import Attachment, Dispute
from audit.rounds import explaining
from audit.rounds.stored import StoredRound
from tables.errors import Refusal
from tables.models import Role
from tables.pages.base import holds, reached, scope_of, staff_of
from tables.pages.confirming import confirm
from tables.wording.labels import word
from tables.wording.messages import message_of
from tables.wording.money import money

_INVESTIGATORS = (Role.AUDITOR, Role.SUPERVISOR)


@admin.register(Dispute)
class DisputeAdmin(PageAdmin[Dispute]):
    readers = (*_INVESTIGATORS, Role.MANAGER, Role.CASHIER)
    takes_posts = True
    list_display = ["named", "round", "seat", "claimed", "opened", "due", "stands", "to_pay"]
    list_filter = ["status", "opened"]
    search_fields = ["round"]
    search_help_text = gettext_lazy("A number, a table, a round, a patron or any word in it.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Dispute]:
        return super().get_queryset(request).filter(scope_of(request).by_round())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Dispute], search_term: str
    ) -> tuple[QuerySet[Dispute], bool]:
        return queryset.filter(search.matching(search_term)) if search_term else queryset, False

    @admin.display(description=gettext_lazy("Dispute"))
    def named(self, dispute: Dispute) -> str:
        return _("Dispute {number}").format(number=dispute.pk)

    @admin.display(description=gettext_lazy("Status"), ordering="status")
    def stands(self, dispute: Dispute) -> str:
        return word(dispute.status)

    @admin.display(description=gettext_lazy("Claimed"))
    def claimed(self, dispute: Dispute) -> str:
        return money(dispute.amount)

    @admin.display(description=gettext_lazy("To pay"))
    def to_pay(self, dispute: Dispute) -> str:
        return money(dispute.unpaid) if dispute.unpaid else ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return holds(request, Role.SUPERVISOR)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = OpenForm(request.POST or None, initial={"round": request.GET.get("round")})
        if form.is_valid():
            reached(request, form.cleaned_data["round"].rpartition("-")[0])
        if form.is_valid() and confirm(
            form, warnings.of_opening(form.cleaned_data["round"], form.cleaned_data["seat"])
        ):
            try:
                case = steps.open_dispute(staff_of(request), **form.cleaned_data)
                return redirect("admin:audit_dispute_change", case.number)
            except Refusal as refusal:
                form.add_error(None, message_of(refusal))
        return self.render(
            request, "form", title=_("Open a dispute"), form=form, button=_("Open it")
        )

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        case = Case.find(self.row(request, id).pk)
        stored = StoredRound.find(case.round) if case else None
        if case is None or stored is None:
            raise Http404
        if "file" in request.GET:
            return self._file(request, case)
        if request.GET.get("format") in views.FORMATS:
            if not holds(request, Role.AUDITOR):
                raise PermissionDenied
            return views.export(request, stored, case)
        by, sent = staff_of(request), request.POST.get("step")
        allowed = [form for form in STEP_FORMS if by.holds(*form.roles)]
        if request.method == "POST" and sent not in [form.name for form in allowed]:
            raise PermissionDenied
        forms = [
            f(case, by, *([request.POST, request.FILES] if f.name == sent else [])) for f in allowed
        ]
        for form in forms:
            if _taken(form):
                messages.success(request, summary.steps(Case.find(case.number) or case)[-1].what)
                return redirect(request.path)
        dealt = stored.replay.dealt
        payouts = [p for p in dealt.payouts if p.seat == case.seat] if dealt else []
        return self.render(
            request,
            "audit/dispute",
            title=_("Dispute {number}").format(number=case.number),
            case=case,
            facts=Section("", (), summary.facts(case)),
            payouts=[explaining.explain(payout, dealt.round) for payout in payouts if dealt],
            steps=summary.steps(case),
            others=summary.listing(_("Other disputes on this round"), case.others()),
            forms=[form for form in forms if form.is_due() or form.is_bound],
            is_auditor=holds(request, Role.AUDITOR),
            investigates=holds(request, *_INVESTIGATORS),
        )

    def _file(self, request: HttpRequest, case: Case) -> HttpResponse:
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
        return download.hand_out(
            bytes(file.content), name, "application/octet-stream", request.user.pk, what
        )


def _taken(form: StepForm) -> bool:
    """Whether the form's step was taken. If it was sent and was not, the form says why."""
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
