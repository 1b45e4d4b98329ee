"""The pit's tasks in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Task
from audit.pit.inbox import Incident
from tables.models import Role

_INCIDENTS = reverse("inbox", query={"show": "all", "kind": Incident.name})

TASKS = [
    Task(_("Ask for a fill or a credit"), reverse("pit"), {Role.SUPERVISOR: 5}),
    Task(_("Read the log of incidents"), _INCIDENTS, {Role.COMPLIANCE: 5}),
]
