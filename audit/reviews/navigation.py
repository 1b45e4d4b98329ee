"""The review queue in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Task
from tables.models import Role

MENU = [Entry(Group.OVERSIGHT, 10, _("Review"), reverse("review"))]
TASKS = [
    Task(
        _("Accept or query a correction"), reverse("review"), {Role.SUPERVISOR: 2, Role.AUDITOR: 2}
    )
]
