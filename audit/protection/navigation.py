"""Game protection in the shell."""

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from audit.core.shell.declarations import Entry, Group, Task
from tables.models import Role

MENU = [
    Entry(Group.OVERSIGHT, 20, _("Findings"), reverse("findings")),
    Entry(Group.OVERSIGHT, 30, _("Luck or leak"), reverse("luck")),
]
TASKS = [
    Task(_("Check a finding against the video"), reverse("findings"), {Role.SURVEILLANCE: 1}),
    Task(
        _("Explain a large win or loss"), reverse("luck"), {Role.SURVEILLANCE: 4, Role.MANAGER: 3}
    ),
]
