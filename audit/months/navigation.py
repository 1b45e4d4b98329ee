"""The month in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Task
from audit.models import Bookkeeping
from tables.models import Role

MENU = [
    Entry(Group.REPORTS, 20, _("The month"), reverse("month")),
    Entry.of_admin(Group.SET_UP, 60, Bookkeeping, row=1, also=["/admin/audit/revenueaccount/"]),
]
TASKS = [
    Task(_("See how the month stands"), reverse("month"), {Role.MANAGER: 2}),
    Task(_("Close a month"), reverse("month"), {Role.AUDITOR: 5}),
]
