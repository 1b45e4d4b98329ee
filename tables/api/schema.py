"""Describing the API's answers to OpenAPI from their TypedDicts."""

from inspect import cleandoc
from typing import Any, NotRequired, TypedDict, get_type_hints

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers

from tables.api.answer_types import NextAnswer
from tables.api.problems import PROBLEM_JSON


class RouteSchema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        """Leave docstrings out of the reference. Most views would show their base class's."""
        return ""


class ProblemAnswer(TypedDict):
    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: NotRequired[dict[str, str]]
    next: NotRequired[NextAnswer]


class Shaped(serializers.Serializer[Any]):
    """Stands for an answer's type in `extend_schema`. Answers are built by hand, for speed."""

    def __init__(self, shape: type) -> None:
        super().__init__()
        self.shape = shape


class ShapedExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Shaped

    def get_name(self, auto_schema: object, direction: object) -> str:
        return str(self.target.shape.__name__).removesuffix("Answer")

    def get_identity(self, auto_schema: object, direction: object) -> object:
        return self.target.shape

    def map_serializer(self, auto_schema: object, direction: object) -> dict[str, Any]:
        shape = self.target.shape
        hints = get_type_hints(shape)
        return {
            "type": "object",
            **({"description": cleandoc(shape.__doc__)} if shape.__doc__ else {}),
            "properties": {name: resolve_type_hint(hints[name]) for name in hints},  # type: ignore[no-untyped-call]
            "required": sorted(getattr(shape, "__required_keys__", hints)),
        }


IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Up to 200 printable ASCII characters. A repeat under it records nothing.",
)
SEEN = OpenApiParameter(
    "Pitbook-Seen",
    location=OpenApiParameter.HEADER,
    description="The last ETag that this device got. If that event is lost, the answer is 409.",
)
PLACE = OpenApiParameter(
    "Pitbook-Place",
    location=OpenApiParameter.HEADER,
    description="Only on a lost entry that is sent again: as its first answer gave it.",
)
QUEUED = OpenApiParameter(
    "Pitbook-Queued",
    location=OpenApiParameter.HEADER,
    enum=["1"],
    description="On every request of a device, while it has entries that waited out an outage. "
    "Reports then go by an entry's device_time, between the device's last contact and now.",
)
PREFER = OpenApiParameter(
    "Prefer",
    location=OpenApiParameter.HEADER,
    description="With If-None-Match, `wait=2` holds the answer until the state changes, for that "
    "many seconds or 10 at most.",
)
FORECAST = OpenApiParameter(
    "Pitbook-Forecast",
    location=OpenApiParameter.HEADER,
    enum=["1"],
    description="Adds to the state the `basis` that the tablet's copy of the rules goes on from.",
)

_MEANINGS = {
    425: "A lost entry that has to wait for another device's. Nothing was recorded.",
    400: "Malformed. Nothing was recorded.",
    401: "No token, or one that is unknown or revoked.",
    403: "Not this caller's table or role, or a wrong PIN.",
    404: "No such thing.",
    409: "Refused, and recorded as refused. The body also holds the table's whole state.",
    411: "The body has no Content-Length.",
    413: "The body is too large.",
    415: "The body is not application/json.",
    422: "The Idempotency-Key came with another request before.",
    429: "Too fast, or locked out. See Retry-After.",
    503: "The database is away. Send it again under the same key.",
}


def problems(*statuses: int) -> dict[Any, OpenApiResponse]:
    """Return the OpenAPI responses for these statuses and for the errors of every route."""
    return {
        (status, PROBLEM_JSON): OpenApiResponse(Shaped(ProblemAnswer), _MEANINGS[status])
        for status in sorted({401, 403, 404, 429, 503, *statuses})
    }
