"""The cage in the shell."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.shell.declarations import Entry, Group, Task
from audit.core.shell.search import Found, Query
from audit.models import Slip
from tables.models import Role
from tables.wording.labels import label
from tables.wording.money import money

_CAGE = reverse("cage")

MENU = [Entry(Group.FLOOR, 20, gettext_lazy("The cage"), _CAGE, also=["/imports/drops/"])]
TASKS = [
    Task(gettext_lazy("Confirm a fill or a credit"), _CAGE, {Role.CASHIER: 1}),
    Task(gettext_lazy("Enter a drop"), f"{_CAGE}#drops", {Role.CASHIER: 2}),
    Task(gettext_lazy("Import the count room's file"), reverse("import-drops"), {Role.CASHIER: 3}),
]


def search(query: Query) -> Iterator[Found]:
    number = query.number("slip", "fill", "credit", _("Slip"), label("fill"), label("credit")) or 0
    for slip in Slip.objects.filter(query.scope.by(), pk=number):
        title, url = f"{label(slip.type)} {number}", reverse("slip", args=[number])
        yield Found(_("Slip"), title, url, f"{slip.table} · {money(slip.total)}")
