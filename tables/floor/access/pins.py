"""Knowing who is at a table's device, by staff number and PIN."""

from collections.abc import Sequence
from datetime import datetime

from django.contrib.auth.hashers import check_password, make_password
from django.utils.translation import gettext as _

from tables.floor.access.sign_ins import record_failure
from tables.models import Lockout, Role, Staff
from tables.models.staff import digits_of

WITNESSES = (Role.DEALER, Role.SUPERVISOR, Role.CASHIER, Role.MANAGER)


class WrongPin(Exception):
    def __str__(self) -> str:
        return _("That staff number and PIN do not match.")


class LacksRole(Exception):
    def __str__(self) -> str:
        return _("Only this role may do it: {role}.").format(
            role=" / ".join(str(r.label) for r in self.args)
        )


def identify(
    number: str, pin: str, roles: Sequence[Role], device: int | None, now: datetime
) -> Staff:
    """Return the person with this number and PIN, who has to hold one of the roles.

    Wrong guesses lock one number on one device, so they stop neither this table nor that person's
    work at the others.
    """
    lock = f"pin:{device}:{digits_of(number)}"
    Lockout.count_guess(lock, now)
    staff = Staff.objects.numbered(number).filter(is_active=True).exclude(pin="").first()
    if staff is None:
        make_password(pin)  # as slow as a wrong PIN, so that timing does not list the numbers
    if staff is None or not check_password(pin, staff.pin):
        record_failure(staff, device, now)
        raise WrongPin
    Lockout.forgive(lock)
    if not staff.holds(*roles):
        raise LacksRole(*roles)
    Staff.objects.filter(pk=staff.pk).update(last_login=now)
    return staff


def lift_lockout(staff: Staff) -> None:
    """Let someone try their PIN again on every device, once they have a new one."""
    ending = f":{digits_of(staff.number or '')}"
    Lockout.objects.filter(key__startswith="pin:", key__endswith=ending).delete()


def dealer_numbered(number: str) -> int | None:
    """Return the id of the dealer with this staff number, without checking any PIN."""
    dealers = Staff.objects.numbered(number).filter(is_active=True, roles__contains=[Role.DEALER])
    return dealers.values_list("pk", flat=True).first()
