"""Changing a password, which is recorded and lifts any lockout."""

from axes.utils import reset
from django.db import transaction

from tables.floor.access.sign_ins import lock_name_of
from tables.floor.house import saving
from tables.models import Staff
from tables.trail import writer


@transaction.atomic
def change(staff: Staff, password: str, by: Staff | None) -> None:
    writer.lock_house()
    staff.refresh_from_db()  # so as not to undo what was saved while the password was typed
    staff.set_password(password)
    saving.save_staff(staff, by)
    lift_lockout(staff)


def lift_lockout(staff: Staff) -> None:
    reset(username=lock_name_of(staff.username))
