"""The pit in the shell. A house with no counted table has neither menu entry."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Task
from audit.pit.inbox import Incident
from tables.models import Game, Role

_INCIDENTS = reverse("inbox", query={"show": "all", "kind": Incident.name})

MENU = [
    Entry(Group.FLOOR, 11, _("My section"), reverse("section"), once_there_is=Game),
    Entry.of_admin(Group.SET_UP, 21, Game, once_there_is=Game),
]
TASKS = [
    Task(_("Ask for a fill or a credit"), reverse("pit"), {Role.SUPERVISOR: 5}),
    Task(_("Read the log of incidents"), _INCIDENTS, {Role.COMPLIANCE: 5}),
]
