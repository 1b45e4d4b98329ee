"""Rounds in the shell."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.core.shell.declarations import Entry, Group, Task
from audit.core.shell.search import Found, Query
from audit.models import Round
from tables.models import Role

MENU = [Entry(Group.FLOOR, 30, gettext_lazy("Find a round"), reverse("rounds"))]
TASKS = [
    Task(
        gettext_lazy("Step through a round"),
        reverse("rounds"),
        {Role.SURVEILLANCE: 3, Role.AUDITOR: 4},
    )
]


def search(query: Query) -> Iterator[Found]:
    for round in Round.objects.filter(query.scope.by(), pk=query.code("round", _("Round"))):
        yield Found(_("Round"), round.id, reverse("round", args=[round.id]), shown(round.began))
