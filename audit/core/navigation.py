"""The shell's entries for the pages that `tables` serves: the pit, and the house's set-up."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from audit.core.shell.declarations import Entry, Group, Panel, Task
from audit.core.shell.links import first_open
from audit.core.shell.search import MOST, Found, Query
from audit.models import Job
from tables import models
from tables.models import Role, Table
from tables.pages import checklist
from tables.pages.base import holds, staff_of

_ = gettext_lazy

MENU = [
    Entry(Group.FLOOR, 10, _("The pit"), reverse("pit"), also=["/tray/", "/patrons/table/"]),
    Entry.of_admin(Group.SET_UP, 10, Table, also=["/rules/table/"]),
    Entry.of_admin(Group.SET_UP, 20, models.RuleSet, also=["/rules/"]),
    Entry.of_admin(Group.SET_UP, 30, models.Chip),
    Entry.of_admin(Group.SET_UP, 50, models.Policy, row=1),
    Entry.of_admin(Group.SET_UP, 70, models.Venue),
    Entry.of_admin(Group.SET_UP, 71, models.Cap, once_there_is=models.Venue),
    Entry.of_admin(Group.SET_UP, 80, models.Device),
    Entry.of_admin(Group.SET_UP, 81, models.CodeMap, also=["/imports/codes/"]),
    Entry.of_admin(Group.SET_UP, 90, models.StaffToken),
    Entry.of_admin(Group.SET_UP, 91, models.SystemToken),
]
TASKS = [
    Task(_("Open a shift, or answer a table's call"), reverse("pit"), {Role.SUPERVISOR: 1}),
    Task(_("Watch the tables"), reverse("pit"), {Role.SURVEILLANCE: 2}),
    Task(_("Change the rules"), reverse("admin:tables_ruleset_changelist"), {Role.MANAGER: 5}),
    Task(_("Add a table"), reverse("admin:tables_table_add"), {Role.ADMIN: 4}),
    Task(_("Pair a new tablet"), reverse("admin:tables_device_add"), {Role.ADMIN: 3}),
    Task(_("Revoke a lost tablet"), reverse("admin:tables_device_changelist"), {Role.ADMIN: 5}),
]


def panels(request: HttpRequest) -> Iterator[Panel]:
    if steps := checklist.steps_for(staff_of(request)):
        yield Panel(0, "admin/tables/checklist.html", {"steps": steps}, "top")
    if holds(request, Role.ADMIN):
        job = Job.objects.filter(name="backup").first()
        yield Panel(60, "admin/core/shell/backups.html", {"job": job}, "aside")


def search(query: Query) -> Iterator[Found]:
    code = query.code("table", gettext("Table"))
    tables = Table.objects.filter(query.scope.by("code"), code__startswith=code)
    for table in tables.select_related("rules", "game", "venue").order_by("code")[:MOST]:
        url = first_open(
            query.request,
            f"{reverse('pit')}#table-{table.code}",
            f"/tray/table/{table.code}/",
            reverse("admin:tables_table_change", args=[table.code]),
        )
        detail = " · ".join(map(str, filter(None, [table.venue, table.rules or table.game])))
        yield Found(gettext("Table"), table.code, url, detail, table.code == code)
