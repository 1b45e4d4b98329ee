"""Who is calling, from the bearer token, and whether this table and route are theirs."""

from collections.abc import Mapping
from typing import NamedTuple

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from tables.api import headers
from tables.api.problems import Problem, bad_token, other_venue
from tables.floor.access import presence
from tables.models import Device, SystemToken, Table, TableScope
from tables.models.tokens import DeviceKind, token_digest
from tables.trail import prepared

TABLET, READER = DeviceKind.TABLET.value, DeviceKind.READER.value
SYSTEM = "read-only system"
_STAFF = """SELECT staff_id, only_imports, roles, venues
    FROM tables_stafftoken JOIN tables_staff ON tables_staff.id = staff_id
    WHERE digest = %s AND NOT revoked AND is_active"""


class Caller(NamedTuple):
    roles: frozenset[str]  # a device's one role is what kind of device it is
    staff: int | None = None
    device: int | None = None
    table: str | None = None
    cached_token: str | None = None  # the token's digest, if the writer has yet to check it
    scope: TableScope = TableScope()
    system: int | None = None  # the id of a read-only token

    @property
    def name(self) -> str:
        if self.system:
            return f"system {self.system}"
        return f"device {self.device}" if self.device else f"staff {self.staff}"

    def require(self, roles: frozenset[str], table: str | None) -> None:
        if self.table and table and self.table != table:
            raise Problem(403, "wrong-table", f"This device belongs to table {self.table}.")
        if not self.roles & roles:
            holders = " or ".join(sorted(roles))
            raise Problem(403, "forbidden", f"This needs a token with the role {holders}.")
        if table:
            self.require_table(table)

    def require_table(self, table: str) -> None:
        if not self.scope.has(table):
            raise other_venue()


_devices: dict[str, Caller] = {}  # by their tokens' digests


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Caller, None]:
        view = (request.parser_context or {})["view"]
        return bearer(view.meta, view.remembers_tokens), None


def bearer(meta: Mapping[str, str], may_remember: bool) -> Caller:
    scheme, _, token = meta.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Problem(401, "no-token", "Send a token as 'Authorization: Bearer <token>'.")
    caller = (_remembered if may_remember else _holder)(token.strip())
    if caller is None:
        raise bad_token()
    if caller.device:
        presence.note(caller.device, headers.is_queued(meta))
    return caller


def _remembered(token: str) -> Caller | None:
    """Return a token's holder, from a cache if it is a device, which saves a card one query.

    The INSERT checks the token again, so a revoked one still stops at once.
    """
    digest = token_digest(token)
    caller = _devices.get(digest) or _holder(token)
    if caller and caller.device and not caller.cached_token:
        _devices[digest] = caller._replace(cached_token=digest)
    return caller


def _holder(token: str) -> Caller | None:
    if token.startswith(Device.PREFIX):
        devices = prepared.run(
            "SELECT id, table_id, kind FROM tables_device WHERE digest = %s AND NOT revoked",
            [token_digest(token)],
        )
        if not devices:
            return None
        device, table, kind = devices[0]
        return Caller(frozenset({kind}), None, device, table)
    if token.startswith(SystemToken.PREFIX):
        systems = prepared.run(
            "SELECT id FROM tables_systemtoken WHERE digest = %s AND NOT revoked",
            [token_digest(token)],
        )
        return next((Caller(frozenset({SYSTEM}), system=id) for (id,) in systems), None)
    for staff, only_imports, roles, venues in prepared.run(_STAFF, [token_digest(token)]):
        roles = [importing(only_imports)] if only_imports else roles
        return Caller(frozenset(roles), staff, scope=Table.scope_of(venues))
    return None


def importing(kind: str) -> str:
    """Return the one role of a token that may only import files of this kind."""
    return f"importer of {kind}"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
