"""A shift's report, with the forms that explain it and sign it off."""

from collections.abc import Mapping

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import LONG, Document
from audit.core.report_view import ReportView
from audit.models import Report, Share, Shift
from audit.shifts import documents, reconciling, signing
from audit.shifts.outdated import update_results
from audit.shifts.stored import figures_of
from tables.errors import Refusal
from tables.models import Role, Staff
from tables.pages.base import for_roles, holds, scope_of
from tables.pages.texts import LongTextField
from tables.wording.messages import message_of

EXPLAINERS = (Role.MANAGER, Role.AUDITOR)
READERS = (*EXPLAINERS, Role.SURVEILLANCE)


@for_roles(*READERS, takes=None)
def shift(request: HttpRequest, id: int) -> HttpResponse:
    """Lead to the shift's latest report, or to its rounds if it has none yet."""
    get_object_or_404(Shift, scope_of(request).by(), pk=id)
    update_results(Q(pk=id))
    if report := reconciling.latest(id):
        return redirect("shift-report", report.pk)
    return redirect(reverse("rounds", query={"shift": id}))


class ExplanationForm(forms.Form):
    text = LongTextField(label=gettext_lazy("Explanation"), rows=2)


class ShiftReportView(ReportView):
    title, readers, template = gettext_lazy("A shift's report"), READERS, "shifts/shift"

    def __init__(self, reader: Staff, query: Mapping[str, str], id: int) -> None:
        super().__init__(reader, query, id=id)
        self.report = get_object_or_404(Report, reader.scope.by(), pk=id)
        self.explanation = ExplanationForm()

    def document(self, in_full: bool = False) -> Document:
        return documents.document(self.report, is_data=in_full)

    def is_long(self) -> bool:
        return figures_of(self.report).rounds > LONG

    def context(self, request: HttpRequest) -> dict[str, object]:
        report, standing = self.report, signing.Standing(self.report)
        is_open = not (standing.signed or standing.is_replaced)
        signs = is_open and holds(request, Role.AUDITOR)
        obstacle = standing.obstacle(self.reader) if signs else None
        explains = (is_open and standing.needs_explaining) or self.explanation.is_bound
        versions = Report.objects.filter(shift=report.shift).only("version")
        return {
            "report": report,
            "versions": versions.exclude(pk=report.pk),
            "explanation": self.explanation if explains and holds(request, *EXPLAINERS) else None,
            "is_surveyed": Share.objects.filter(shift=report.shift).exists(),
            "unreviewed": standing.unreviewed,
            "signs": signs,
            "obstacle": obstacle and message_of(obstacle),
        }

    def post(self, request: HttpRequest) -> HttpResponse | None:
        try:
            if "sign" in request.POST and holds(request, Role.AUDITOR):
                signing.sign_off(self.report, self.reader)
            elif "text" in request.POST and holds(request, *EXPLAINERS):
                self.explanation = form = ExplanationForm(request.POST)
                if not form.is_valid():
                    return None
                signing.explain(self.report, self.reader, form.cleaned_data["text"])
                messages.success(request, _("The explanation is on the report."))
            else:
                raise PermissionDenied
        except Refusal as refusal:
            messages.error(request, message_of(refusal))
        return redirect(request.path)
