"""Staff in the shell."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.shell.declarations import Entry, Group, Task
from audit.core.shell.links import first_open
from audit.core.shell.search import MOST, Found, Query
from audit.core.visible_staff import staff_at
from tables.models import Role, Staff

MENU = [Entry.of_admin(Group.SET_UP, 40, Staff, also=["/staff/", "/imports/staff/"])]
TASKS = [
    Task(gettext_lazy("Add a member of staff"), reverse("admin:tables_staff_add"), {Role.ADMIN: 1}),
    Task(
        gettext_lazy("Give someone a new password or PIN"),
        reverse("admin:tables_staff_changelist"),
        {Role.ADMIN: 2},
    ),
]


def search(query: Query) -> Iterator[Found]:
    """Find people by name or staff number. A dealer leads to their rounds."""
    named = Q(*(Q(name__icontains=word) for word in query.words))
    known_as = Q(number__iexact=query.text) | Q(username__iexact=query.text)
    for staff in staff_at(query.scope).filter(named | known_as)[:MOST]:
        rounds = [reverse("rounds", query={"dealer": staff.pk})] * (Role.DEALER in staff.roles)
        account = reverse("admin:tables_staff_change", args=[staff.pk])
        is_exact = query.text == staff.number or query.is_all_of(staff.name)
        url, roles = first_open(query.request, *rounds, account), " · ".join(staff.role_names)
        yield Found(_("Staff"), staff.name, url, roles, is_exact)
