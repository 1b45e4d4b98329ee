"""Disputes in the shell."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.shell.declarations import Entry, Group, Task
from audit.core.shell.search import Found, Query
from audit.models import Dispute
from tables.models import Role
from tables.wording.labels import word

MENU = [Entry.of_admin(Group.FLOOR, 50, Dispute)]
TASKS = [
    Task(gettext_lazy("Open a dispute"), reverse("new-dispute"), {Role.SUPERVISOR: 3}),
    Task(
        gettext_lazy("Decide a dispute"),
        reverse("admin:audit_dispute_changelist", query={"status__exact": "open"}),
        {Role.AUDITOR: 3},
    ),
]


def search(query: Query) -> Iterator[Found]:
    number = query.number("dispute", _("Dispute")) or 0
    for dispute in Dispute.objects.filter(query.scope.by_round(), pk=number):
        title, url = _("Dispute {number}").format(number=number), reverse("dispute", args=[number])
        yield Found(_("Dispute"), title, url, f"{dispute.round} · {word(dispute.status)}")
