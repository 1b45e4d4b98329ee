"""Recording sign-ins to the back office. Django tells of them only by signal."""

from typing import Any

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from tables.floor import office
from tables.models import Staff


def succeeded(user: Staff, **signal: Any) -> None:
    office.record("sign-in", {}, user)


def failed(credentials: dict[str, Any], **signal: Any) -> None:
    # Never the name that was typed: people type their password there by mistake.
    staff = Staff.objects.filter(username__iexact=credentials.get("username", "")).first()
    office.record("sign-in-failed", {"staff": staff and staff.pk, "device": None}, None)


def lock_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What wrong passwords are counted under: the same in any letter case, and never as typed."""
    typed = (credentials or request.POST).get("username") or ""
    return salted_hmac("lock-name", typed.strip().upper(), algorithm="sha256").hexdigest()
