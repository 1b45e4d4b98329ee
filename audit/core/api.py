"""What the routes for reports share: their period, their format and their schema."""

from typing import Any, TypeVar, cast

from django.core.exceptions import NON_FIELD_ERRORS
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from audit.core.documents import download
from audit.core.period import NAMED, Period
from audit.core.period_form import PeriodForm
from tables.api.callers import Caller
from tables.errors import Malformed, quoted
from tables.models import Staff

FILES: dict[Any, Any] = {
    (200, t.partition(";")[0]): OpenApiTypes.BINARY for t in download.FORMATS.values()
}
PERIOD = [
    OpenApiParameter("first", OpenApiTypes.DATE, description="Default: this gaming day."),
    OpenApiParameter("last", OpenApiTypes.DATE),
    OpenApiParameter("shift", enum=list(NAMED)),
    OpenApiParameter("venue", int, description="Its id."),
    OpenApiParameter("table"),
]
PERIOD_AND_FORMAT = (*(each.name for each in PERIOD), "format")
REPORT_FORMATS = [*download.FORMATS, "json"]
REPORT = FILES | {(200, "application/json"): OpenApiTypes.OBJECT}
Form = TypeVar("Form", bound=PeriodForm)


def period_and_format(request: Request, days: int = 1) -> tuple[Period, str]:
    format = format_of(request, REPORT_FORMATS)
    return checked(PeriodForm, request, days=days).period, format


def checked(kind: type[Form], request: Request, days: int = 1) -> Form:
    reader = Staff.objects.filter(pk=cast(Caller, request.user).staff or 0).first()
    form = kind.for_reader(reader, request.query_params, days)
    if not form.is_valid():
        message = (f"{name}: {each}" for name, errors in form.errors.items() for each in errors)
        raise Malformed(" ".join(message).replace(f"{NON_FIELD_ERRORS}: ", ""))
    return form


def format_of(request: Request, known: list[str]) -> str:
    format = request.query_params.get("format", known[0]).lower()
    if format not in known:
        raise Malformed(f"The format {quoted(format)} is not one of {', '.join(known)}.")
    return format
