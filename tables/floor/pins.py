"""Knowing who is at a table's device, by staff number and PIN."""

from datetime import datetime

from django.contrib.auth.hashers import check_password, make_password

from tables.floor import office
from tables.models import Lockout, Role, Staff


class WrongPin(Exception):
    pass


class LacksRole(Exception):
    def __init__(self, role: Role) -> None:
        self.role = role


def identify(number: str, pin: str, role: Role, device: int | None, now: datetime) -> Staff:
    """The person with this number and PIN, if they hold the role.

    Guesses lock one number on one device, so they stop neither this table nor that person's
    work at the others.
    """
    lock = f"pin:{device}:{number}"
    Lockout.count_guess(lock, now)
    staff = Staff.objects.filter(number=number, is_active=True).exclude(pin="").first()
    if staff is None:
        make_password(pin)  # as slow as a wrong PIN, so that timing does not list the numbers
    if staff is None or not check_password(pin, staff.pin):
        failure = {"staff": staff and staff.pk, "device": device}
        office.record("sign-in-failed", failure, None, now)
        raise WrongPin
    Lockout.forgive(lock)
    if not staff.holds(role):
        raise LacksRole(role)
    Staff.objects.filter(pk=staff.pk).update(last_login=now)
    return staff
