"""The steps from `pitbook init` to a house's first round. Each is ticked by what the house has."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.blackjack.presets import PRESETS
from tables.floor import states
from tables.models import Device, Event, Role, RuleSet, Staff, Table
from tables.models.tokens import DeviceKind


class ChecklistItem(NamedTuple):
    text: str
    is_done: bool
    url: str = ""
    role: Role | None = None  # whose step it is


def steps_for(staff: Staff) -> list[ChecklistItem]:
    """Return the checklist, with links only to the steps that are this person's to take."""
    if not staff.holds(Role.ADMIN, Role.MANAGER, Role.SUPERVISOR):
        return []
    return [s if s.role and staff.holds(s.role) else s._replace(url="") for s in steps()]


def steps() -> list[ChecklistItem]:
    """Return the checklist, which is empty once the house has dealt a round.

    A house whose tables are all counted is done once it has opened a shift.
    """
    last_step = "round" if Table.objects.exclude(rules=None).exists() else "shift-open"
    if Event.objects.filter(kind=last_step).exists():
        return []
    tables = states.every()
    with_pin = Staff.objects.filter(is_active=True, number__isnull=False).exclude(pin="")
    tablets = Device.objects.filter(kind=DeviceKind.TABLET, revoked=False)
    unpaired = tablets.filter(last_seen=None).exclude(pairing="")
    return [
        ChecklistItem(
            _("Add a supervisor, with a staff number, a PIN and a password."),
            with_pin.filter(roles__contains=[Role.SUPERVISOR]).exists(),
            reverse("admin:tables_staff_add", query={"roles": Role.SUPERVISOR}),
            Role.ADMIN,
        ),
        ChecklistItem(
            _("Add a dealer, with a staff number and a PIN."),
            with_pin.filter(roles__contains=[Role.DEALER]).exists(),
            reverse("admin:tables_staff_add", query={"roles": Role.DEALER}),
            Role.ADMIN,
        ),
        ChecklistItem(
            _("Check a rule set against your own rules, and save it under a name of your own."),
            bool(tables) or RuleSet.objects.exclude(name__in=PRESETS, version=1).exists(),
            reverse("admin:tables_ruleset_changelist"),
            Role.MANAGER,
        ),
        ChecklistItem(
            _("Check the chips, which the tablet bets and pays with."),
            bool(tables),
            reverse("admin:tables_chip_changelist"),
            Role.MANAGER,
        ),
        ChecklistItem(
            _("Add a table, with its rules and limits."),
            bool(tables),
            reverse("admin:tables_table_add"),
            Role.ADMIN,
        ),
        ChecklistItem(
            _("Add the table's tablet, and pair it with the code that follows."),
            tablets.count() > unpaired.count(),
            _pairing_page(unpaired.first()),
            Role.ADMIN,
        ),
        ChecklistItem(
            _("A supervisor opens the shift, on the tablet or on the pit screen."),
            any(state.shift for state in tables),
            reverse("pit"),
            Role.SUPERVISOR,
        ),
        ChecklistItem(
            _("On the tablet, the dealer signs in and starts a shoe."),
            any(state.dealer and state.shoe for state in tables),
        ),
        ChecklistItem(_("The dealer taps the bets, and then each card of the first round."), False),
    ]


def _pairing_page(unpaired: Device | None) -> str:
    """Return the page that gives a pairing code: an unpaired tablet's own, or that to add one."""
    if unpaired:
        return reverse("admin:tables_device_change", args=[unpaired.pk])
    first = Table.objects.values_list("code", flat=True).first()
    return reverse("admin:tables_device_add", query={"table": first} if first else {})
