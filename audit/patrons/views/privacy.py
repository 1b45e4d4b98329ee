"""The page that exports all that is held on a person, and erases them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.download import File
from audit.core.forms import refusals_on
from audit.core.report_view import ReportView
from audit.patrons import erasing, events, personal_data
from audit.patrons.forms import ErasingForm
from tables.errors import Refusal
from tables.floor.kinds import Sender
from tables.models import Patron, Role, Staff
from tables.pages.base import for_roles, render, staff_of
from tables.wording.messages import message_of

KEEPERS = (Role.COMPLIANCE, Role.MANAGER)


@for_roles(*KEEPERS, whole_house=True, takes=["format"])
def patron(request: HttpRequest, id: int) -> HttpResponseBase:
    person = get_object_or_404(Patron, pk=id).person
    events.record_look("page", request.user.pk, person.pk)
    return PrivacyView(request, person).respond(request)


@for_roles(Role.ADMIN, takes=["format"])
def staff(request: HttpRequest, id: int) -> HttpResponseBase:
    return PrivacyView(request, get_object_or_404(Staff, pk=id)).respond(request)


class PrivacyView(ReportView):
    formats = ("json",)

    def __init__(self, request: HttpRequest, person: personal_data.Person) -> None:
        super().__init__(staff_of(request), {})
        self.person, self.erasing = person, ErasingForm()

    def file(self, format: str) -> File:
        return personal_data.file(self.person, self.reader.pk)

    def post(self, request: HttpRequest) -> HttpResponse | None:
        self.erasing = ErasingForm(request.POST)
        if self.erasing.is_valid():
            with refusals_on(self.erasing):
                erasing.erase(self.person, Sender(self.reader.pk))
                messages.success(request, _("A person's details were erased"))
                return redirect("admin:index")
        return None

    def page(self, request: HttpRequest) -> HttpResponse:
        context: dict[str, object] = {"person": self.person, "form": self.erasing}
        try:
            erasing.check(self.person, timezone.now())
        except Refusal as refusal:
            context["obstacle"] = message_of(refusal)
        return render(request, "patrons/privacy", title=_("Export or erase"), **context)
