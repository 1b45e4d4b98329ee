"""Recording sign-ins to the back office. Django tells of them only by signal."""

from typing import Any

from tables.floor import office
from tables.models import Staff


def succeeded(user: Staff, **signal: Any) -> None:
    office.record("sign-in", {}, user)


def failed(credentials: dict[str, Any], **signal: Any) -> None:
    # Never the name that was typed: people type their password there by mistake.
    staff = Staff.objects.filter(username__iexact=credentials.get("username", "")).first()
    office.record("sign-in-failed", {"staff": staff and staff.pk, "device": None}, None)
