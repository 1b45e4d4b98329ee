"""The house's events in the menu, and how the trail stands on an auditor's first page."""

from collections.abc import Iterator
from datetime import timedelta

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Panel
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal
from audit.models import Job
from tables.models import Role
from tables.pages.base import holds

SEAL_IS_LATE = timedelta(minutes=1)

MENU = [Entry(Group.OVERSIGHT, 60, _("House events"), reverse("house-events"))]


def panels(request: HttpRequest) -> Iterator[Panel]:
    if not holds(request, Role.AUDITOR):
        return
    folder, jobs = Folder.ours(), Job.objects.in_bulk(["seal", "verify"])
    try:
        checkpoint = folder.latest()
    except BadSeal:
        checkpoint = None  # the sealer's own error says why
    sealed = jobs["seal"].succeeded if "seal" in jobs else None
    context = {
        "checkpoint": checkpoint,
        "sealed": sealed,
        "seal_is_late": sealed is None or timezone.now() - sealed > SEAL_IS_LATE,
        "verified": jobs.get("verify"),
        "breaks": folder.breaks(),
    }
    yield Panel(50, "admin/integrity/trail.html", context, "aside")
