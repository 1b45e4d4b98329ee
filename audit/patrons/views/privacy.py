"""The page that exports all that is held on a person, and erases them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.download import attachment
from audit.core.forms import refusals_on
from audit.patrons import erasing, events, personal_data
from audit.patrons.forms import ErasingForm
from tables.errors import Refusal
from tables.floor.kinds import Sender
from tables.models import Patron, Role, Staff
from tables.pages.base import for_roles, render
from tables.wording.messages import message_of

KEEPERS = (Role.COMPLIANCE, Role.MANAGER)


@for_roles(*KEEPERS, whole_house=True, takes=["format"])
def patron(request: HttpRequest, id: int) -> HttpResponse:
    person = get_object_or_404(Patron, pk=id).person
    events.record_look("page", request.user.pk, person.pk)
    return _page(request, person)


@for_roles(Role.ADMIN, takes=["format"])
def staff(request: HttpRequest, id: int) -> HttpResponse:
    return _page(request, get_object_or_404(Staff, pk=id))


def download(person: personal_data.Person, by: int | None) -> HttpResponse:
    return attachment(
        personal_data.export(person, by), personal_data.file_name(person), "application/json"
    )


def _page(request: HttpRequest, person: personal_data.Person) -> HttpResponse:
    if request.GET.get("format") == "json":
        return download(person, request.user.pk)
    form, obstacle = ErasingForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        with refusals_on(form):
            erasing.erase(person, Sender(request.user.pk))
            messages.success(request, _("A person's details were erased"))
            return redirect("admin:index")
    try:
        erasing.check(person, timezone.now())
    except Refusal as refusal:
        obstacle = message_of(refusal)
    context = {"person": person, "form": form, "obstacle": obstacle}
    return render(request, "patrons/privacy", title=_("Export or erase"), **context)
