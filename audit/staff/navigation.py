"""Staff in the shell."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Cell
from audit.core.shell.declarations import Column, Entry, Group, Task
from audit.core.shell.links import first_open
from audit.core.shell.search import MOST, Found, Query
from audit.core.visible_staff import staff_at
from audit.staff.views import DealersView
from tables.models import Role, Staff

MENU = [
    Entry(Group.REPORTS, 40, DealersView.title, reverse("dealers")),
    Entry.of_admin(Group.SET_UP, 40, Staff, also=["/staff/", "/imports/staff/"]),
]
TASKS = [
    Task(gettext_lazy("Add a member of staff"), reverse("admin:tables_staff_add"), {Role.ADMIN: 1}),
    Task(
        gettext_lazy("Give someone a new password or PIN"),
        reverse("admin:tables_staff_changelist"),
        {Role.ADMIN: 2},
    ),
]


def search(query: Query) -> Iterator[Found]:
    """Find people by name or staff number."""
    named = Q(*(Q(name__icontains=word) for word in query.words))
    known_as = Q(number__iexact=query.text) | Q(username__iexact=query.text)
    for staff in staff_at(query.scope).filter(named | known_as)[:MOST]:
        is_exact = query.text == staff.number or query.is_all_of(staff.name)
        url, roles = _page_of(query.request, staff), " · ".join(staff.role_names)
        yield Found(_("Staff"), staff.name, url, roles, is_exact)


def _page_of(request: HttpRequest, staff: Staff) -> str:
    """Return the first that the user may open of a dealer's page, their rounds and the account."""
    pages = [reverse("dealer", args=[staff.pk]), reverse("rounds", query={"dealer": staff.pk})]
    own = pages if Role.DEALER in staff.roles else []
    return first_open(request, *own, reverse("admin:tables_staff_change", args=[staff.pk]))


def _people(column: Column) -> dict[Cell, str]:
    """Return each name's page, unless two people share that name."""
    people = Staff.objects.filter(name__in=column.names)
    alike = Counter(staff.name for staff in people)
    return {each.name: _page_of(column.request, each) for each in people if alike[each.name] == 1}


def _accounts(column: Column) -> dict[Cell, str]:
    people = Staff.objects.filter(username__in=column.names)
    return {each.username: _page_of(column.request, each) for each in people}


COLUMNS = [
    (gettext_lazy("Dealer"), _people),
    (gettext_lazy("By"), _people),
    (gettext_lazy("Approved by"), _people),
    (gettext_lazy("Witness"), _people),
    (gettext_lazy("Username"), _accounts),
]
