"""Recording sign-ins to the back office. Django tells of them only by signal."""

from datetime import datetime, timedelta
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import Lockout, Staff
from tables.models.matching import caseless
from tables.records.payloads import HousePayload

_ONE_BY_ONE = 16
_QUIET = timedelta(hours=1)  # with no failure, after which the count begins again


class SignedIn(HousePayload):
    kind = "sign-in"

    def sentence(self) -> str:
        return _("Signed in to the back office")


class SignInFailed(HousePayload):
    kind = "sign-in-failed"

    staff: int | None  # None if nobody has that name or number
    device: int | None  # for a PIN at a table
    in_a_row: int | None = None  # given once they are too many to record each

    def sentence(self) -> str:
        if self.in_a_row:
            return _("Wrong passwords or PINs in a row: {count}").format(count=self.in_a_row)
        return _("A wrong password or PIN")


class TwoStepSwitched(HousePayload):
    kind = "two-step"

    staff: int
    on: bool

    def sentence(self) -> str:
        return _("Two-step sign-in is on.") if self.on else _("Two-step sign-in is off.")


def succeeded(user: Staff, **signal: Any) -> None:
    book.enter_at_house(SignedIn(), Sender(user.pk))


def failed(credentials: dict[str, Any], **signal: Any) -> None:
    # Never the name that was typed: people type their password there by mistake.
    staff = Staff.objects.filter(username__iexact=credentials.get("username", "")).first()
    record_failure(staff, None, timezone.now())


def record_failure(staff: Staff | None, device: int | None, now: datetime) -> None:
    """Record a failed sign-in: a person's first 16 in a row, then the 32nd, 64th and so on."""
    id = staff.pk if staff else None
    count = Lockout.count_in_a_row(f"failed:{id}", now, _QUIET)
    if count < _ONE_BY_ONE or count.bit_count() == 1:
        in_a_row = count if count >= _ONE_BY_ONE else None
        book.enter_at_house(SignInFailed(id, device, in_a_row), Sender(), now=now)


def lock_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the key under which a request's wrong passwords are counted."""
    return lock_name_of((credentials or request.POST).get("username") or "")


def lock_name_of(username: str) -> str:
    """Return a username's digest, the same in any case. People type passwords there by mistake."""
    return salted_hmac("lock-name", caseless(username.strip()), algorithm="sha256").hexdigest()
