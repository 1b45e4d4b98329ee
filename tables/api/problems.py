"""Every error as RFC 9457 problem details, with a code that never changes."""

import logging
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from psycopg.errors import DeadlockDetected, LockNotAvailable, QueryCanceled
from rest_framework import exceptions

from tables.errors import Malformed, Refusal
from tables.floor.access.pairing import WrongCode
from tables.floor.access.pins import LacksRole, WrongPin
from tables.floor.book import KeyReused, Revoked, TableBusy, TooEarly, TooManyRefusals
from tables.floor.fold import Damaged
from tables.floor.states import NoSuchTable, ServerBehind
from tables.models.lockout import LockedOut
from tables.records.envelope import to_json
from tables.wording.messages import message_of

logger = logging.getLogger(__name__)

PROBLEM_JSON = "application/problem+json"
DATABASE_AWAY = (OperationalError, InterfaceError, InternalError)  # or full, or read-only
_WAITED = (LockNotAvailable, DeadlockDetected, QueryCanceled)


class Problem(Exception):
    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        retry_after: int | None = None,
        more: Mapping[str, object] | None = None,
    ) -> None:
        self.status = status
        self.retry_after = retry_after
        title = HTTPStatus(status).phrase
        self.body = {"type": "about:blank", "title": title, "status": status}
        self.body |= {"code": code, "detail": detail, **(more or {})}

    def response(self) -> HttpResponse:
        response = HttpResponse(to_json(self.body), PROBLEM_JSON, self.status)
        if self.retry_after is not None:
            response["Retry-After"] = self.retry_after
        if self.status == HTTPStatus.UNAUTHORIZED:
            response["WWW-Authenticate"] = "Bearer"
        return response


def other_venue() -> Problem:
    return Problem(403, "other-venue", _("That is outside your venues."))


def bad_token() -> Problem:
    return Problem(401, "bad-token", "This token is unknown or has been revoked.")


def busy() -> Problem:
    return Problem(503, "busy", "The server is busy. Try again in a moment.", 1)


def is_busy(error: BaseException | None) -> bool:
    """Return whether a statement gave up waiting for other work, with the database still up."""
    return error is not None and isinstance(error.__cause__, _WAITED)


def handle(error: Exception, context: Mapping[str, Any]) -> HttpResponse | None:
    """Return the problem response for an error, or None for an unknown one. DRF calls this."""
    problem = error if isinstance(error, Problem) else _floor_problem(error) or _http_problem(error)
    return problem.response() if problem else None


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    hint = "" if request.path.endswith("/") else " Every route ends with a slash."
    return Problem(404, "not-found", f"The API has no such route.{hint}").response()


def _floor_problem(error: Exception) -> Problem | None:
    match error:
        case Malformed():
            return Problem(400, "malformed", str(error))
        case Refusal():
            return Problem(409, error.code, message_of(error))
        case WrongPin():
            return Problem(403, "wrong-pin", str(error))
        case WrongCode():
            return Problem(403, "wrong-code", _("That code is wrong, used or out of date."))
        case LacksRole():
            return Problem(403, "forbidden", str(error))
        case NoSuchTable():
            return Problem(404, "not-found", "There is no such table.")
        case ServerBehind():
            return Problem(
                409, "server-behind", _("The server has lost entries that it had confirmed.")
            )
        case TooEarly():
            return Problem(425, "too-early", "Another device's lost entries come before this.", 1)
        case KeyReused():
            return Problem(422, "key-reused", "This Idempotency-Key came with another request.")
        case LockedOut():
            return Problem(429, "locked-out", str(error), error.seconds)
        case TableBusy():
            return Problem(429, "table-busy", "Too many are writing to this table at once.", 1)
        case Revoked():
            return bad_token()
        case TooManyRefusals():
            return Problem(429, "too-many-refusals", "This would be refused, as too many were.", 5)
        case Damaged():
            logger.error("%s. Run `pitbook verify`.", error)
            return Problem(503, "trail-damaged", "This table's trail is damaged. Call an auditor.")
        case _ if isinstance(error, DATABASE_AWAY):
            if is_busy(error):
                logger.warning("A request gave up waiting: %s", error)
                return busy()
            logger.warning("The database is away: %s", error)
            return Problem(503, "database-away", "The database is away. Send this again.", 1)
    return None


def _http_problem(error: Exception) -> Problem | None:
    match error:
        case exceptions.ValidationError():
            errors = dict(_flatten(error.detail))
            detail = " ".join(f"{name}: {text}" if name else text for name, text in errors.items())
            return Problem(400, "malformed", detail, more={"errors": errors})
        case exceptions.APIException():
            code, wait = error.default_code.replace("_", "-"), getattr(error, "wait", None)
            return Problem(error.status_code, code, str(error), wait)
    return None


def _flatten(errors: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Yield DRF's nested errors as pairs such as ("bets.0.amount", "...")."""
    if isinstance(errors, list) and all(isinstance(error, str) for error in errors):
        if errors:
            yield path, " ".join(errors)
    elif isinstance(errors, list | dict):
        for name, inner in errors.items() if isinstance(errors, dict) else enumerate(errors):
            step = "" if name == "non_field_errors" else str(name)
            yield from _flatten(inner, f"{path}.{step}".strip("."))
