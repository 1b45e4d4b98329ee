"""Keeping counts blind. Those who count a tray get only rough figures of what has moved it."""

from django.utils.translation import gettext as _

from tables.models import Role, Staff
from tables.wording.money import money


def counts_trays(staff: Staff) -> bool:
    return staff.holds(Role.DEALER, Role.SUPERVISOR, Role.CASHIER)


def roughly(amount: int) -> int:
    """Return an amount rounded to two figures."""
    return round(amount, 2 - len(str(abs(amount))))


def written(amount: int, is_rough: bool) -> str:
    """Return an amount for a page, rounded and marked as such if it has to be rough."""
    if is_rough and amount:
        return _("about {amount}").format(amount=money(roughly(amount)))
    return money(amount)
