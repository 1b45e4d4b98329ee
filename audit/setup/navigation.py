"""Changing limits, in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Task
from tables.models import Role

MENU = [Entry(Group.SET_UP, 11, _("Limits"), reverse("limits"))]
TASKS = [Task(_("Change tables' limits"), reverse("limits"), {Role.MANAGER: 4})]
