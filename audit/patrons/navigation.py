"""Patrons in the shell. A house that names none sees only the register."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from audit.core.shell.declarations import Entry, Group, Task
from audit.core.shell.search import MOST, Found, Query
from audit.models import CashCase, Loan, Payment
from audit.patrons.events import record_look
from tables.floor.patrons.register import SEE_NAMES
from tables.models import Patron, Role
from tables.models.patron import ERASED
from tables.pages.base import holds
from tables.wording.money import money

_ = gettext_lazy
_REGISTER = reverse("admin:tables_patron_changelist")
_RATINGS, _CASH, _MARKERS = (
    reverse("patron-report", args=[name]) for name in ("ratings", "cash", "markers")
)

MENU = [
    Entry(Group.PATRONS, 10, _("The register"), _REGISTER, also=["/patrons/", "/imports/patrons/"]),
    Entry(Group.PATRONS, 20, _("Ratings"), _RATINGS, once_there_is=Patron),
    Entry(Group.PATRONS, 30, _("Cash at the cage"), reverse("cage-cash"), once_there_is=Patron),
    Entry(Group.PATRONS, 40, _("The cash log"), _CASH, once_there_is=Payment),
    Entry(Group.PATRONS, 50, _("Cash cases"), reverse("cash-cases"), once_there_is=CashCase),
    Entry(Group.PATRONS, 60, _("Outstanding markers"), _MARKERS, ["/markers/"], once_there_is=Loan),
]
TASKS = [
    Task(_("Add a patron"), reverse("admin:tables_patron_add"), {Role.SUPERVISOR: 4}),
    Task(_("Look up a patron"), _REGISTER, {Role.SURVEILLANCE: 5}),
    Task(_("Note a patron's cash"), reverse("cage-cash"), {Role.CASHIER: 4}),
    Task(_("Take repayment of a marker"), _MARKERS, {Role.CASHIER: 5}),
    Task(_("Close a cash case"), reverse("cash-cases"), {Role.COMPLIANCE: 1}),
    Task(_("See today's cash in and out"), _CASH, {Role.COMPLIANCE: 2}),
    Task(_("Exclude a patron, or set their limits"), _REGISTER, {Role.COMPLIANCE: 3}),
    Task(_("Export or erase a patron's data"), _REGISTER, {Role.COMPLIANCE: 4}),
]


def search(query: Query) -> Iterator[Found]:
    yield from _markers(query)
    if not holds(query.request, *SEE_NAMES):
        return
    holder = Patron.with_card(query.typed)
    people = [holder.person] if holder else _named(query.words)
    if people:
        record_look("search", query.request.user.pk, people[0].pk if len(people) == 1 else None)
    for person in people:
        # In a list that was cut short, someone further down may have the very same name.
        is_exact = bool(holder) or (query.is_all_of(person.name) and len(people) < MOST)
        title = " ".join([person.card, person.name]).strip()
        url = reverse("patron", args=[person.pk])
        yield Found(gettext("Patron"), title, url, person.description, is_exact)


def _named(words: list[str]) -> list[Patron]:
    """Return the people who have every word in their name or in their description."""
    if not any(map(str.isalpha, "".join(words))):
        return []
    has_all = Q(*(Q(name__icontains=word) | Q(description__icontains=word) for word in words))
    rows = Patron.objects.filter(has_all).exclude(card__startswith=ERASED)
    return list(dict.fromkeys(row.person for row in rows.select_related("merged_into")[:MOST]))


def _markers(query: Query) -> Iterator[Found]:
    number = query.number("marker", gettext("Marker")) or 0
    for loan in Loan.objects.filter(query.scope.by(), pk=number):
        title, url = f"{gettext('Marker')} {number}", reverse("marker", args=[number])
        yield Found(gettext("Marker"), title, url, f"{loan.table} · {money(loan.amount)}")
