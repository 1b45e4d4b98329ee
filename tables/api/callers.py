"""Who is calling, from the bearer token, and whether this table and route are theirs."""

from typing import NamedTuple

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from tables import prepared
from tables.api.problems import Problem
from tables.floor import presence
from tables.models import Device, StaffToken
from tables.models.tokens import DeviceKind, token_digest

TABLET, READER = DeviceKind.TABLET.value, DeviceKind.READER.value


class Caller(NamedTuple):
    roles: frozenset[str]  # a device's one role is what kind of device it is
    staff: int | None = None
    device: int | None = None
    table: str | None = None

    @property
    def name(self) -> str:
        return f"device {self.device}" if self.device else f"staff {self.staff}"

    def require(self, roles: frozenset[str], table: str | None) -> None:
        if self.table and table and self.table != table:
            raise Problem(403, "wrong-table", f"This device belongs to table {self.table}.")
        if not self.roles & roles:
            holders = " or ".join(sorted(roles))
            raise Problem(403, "forbidden", f"This needs the token of a {holders}.")


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Caller, None]:
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Problem(401, "no-token", "Send a token as 'Authorization: Bearer <token>'.")
        caller = _holder(token.strip())
        if caller is None:
            raise Problem(401, "bad-token", "This token is unknown or has been revoked.")
        return caller, None


def _holder(token: str) -> Caller | None:
    # Read every time, never cached: a revoked token stops at once.
    if token.startswith(Device.PREFIX):
        devices = prepared.run(
            "SELECT id, table_id, kind FROM tables_device WHERE digest = %s AND NOT revoked",
            [token_digest(token)],
        )
        if not devices:
            return None
        device, table, kind = devices[0]
        presence.note(device)
        return Caller(frozenset({kind}), None, device, table)
    valid = StaffToken.objects.filter(revoked=False, staff__is_active=True)
    staff = valid.filter(digest=token_digest(token)).values_list("staff__roles", "staff").first()
    return Caller(frozenset(staff[0]), staff[1]) if staff else None


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
