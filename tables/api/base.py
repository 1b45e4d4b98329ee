"""What every API view shares: JSON in and out, a known caller, and the roles that it admits."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.functional import cached_property
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tables.api import throttle
from tables.api.callers import BearerAuthentication, Caller
from tables.api.problems import Problem, other_venue
from tables.blackjack.documents import parse_object
from tables.errors import Malformed, Phrase, nearest, quoted
from tables.records.envelope import to_json


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: object,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else to_json(data)


class AlwaysJson(DefaultContentNegotiation):
    """Answers in JSON whatever the Accept header says, so that no card is refused over it."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), JsonRenderer.media_type


def json_response(data: object, status: int = 200) -> HttpResponse:
    """Return a JSON response. It is quicker than DRF's, which sets up an unused template."""
    return HttpResponse(to_json(data), JsonRenderer.media_type, status)


@cache
def _validator(serializer: type[Serializer[Any]]) -> Serializer[Any]:
    """Return a serializer that all requests share, since making its fields is slow."""
    return serializer()


def check_parameters(request: HttpRequest, known: Collection[str], *, once: bool = True) -> None:
    """Raise Malformed for a query parameter that is not known or, with `once`, is given twice."""
    for name, values in request.GET.lists():
        if name not in known:
            if near := nearest(name, known):
                hint = Phrase(
                    "There is no parameter {name}. Did you mean '{near}'?",
                    name=quoted(name),
                    near=near,
                )
                raise Malformed(hint)
            raise Malformed(Phrase("There is no parameter {name}.", name=quoted(name)))
        if once and len(values) > 1:
            raise Malformed(f"Give the parameter {quoted(name)} only once.")


class SchemaView(SpectacularJSONAPIView):
    def check_permissions(self, request: Request) -> None:
        check_parameters(request, ("format", "lang"))


class Serving(Enum):
    """Which lane serves a route. `docs/architecture.md` says how the lanes are kept apart."""

    QUICK = auto()  # by a QuickView
    PLAY = auto()  # whatever else a dealer waits for
    PAPERWORK = auto()  # at a table too, but slow, or in line for the house's lock
    BACKLOG = auto()  # what tablets have queued through an outage
    OFFICE = auto()


class ApiView(APIView):
    authentication_classes = [BearerAuthentication]
    parser_classes = [JSONParser]  # for the schema; `body` reads more strictly
    renderer_classes = [JsonRenderer]
    content_negotiation_class = AlwaysJson
    metadata_class = None
    permission_classes: Sequence[Any] = ()

    roles: ClassVar[frozenset[str]]
    whole_house = False  # whether it is closed to someone who is limited to some venues
    takes: ClassVar[Collection[str]] = ()  # the parameters of a GET. Any other is refused by name.
    takes_in_post: ClassVar[Collection[str]] = ()
    serving = Serving.OFFICE
    remembers_tokens = False  # only for a view that does nothing before it writes
    max_body = 16 * 1024

    caller: Caller

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # DRF's request finds what Django's has only by way of an exception.
        self.http, self.meta = request, request.META
        response = super().dispatch(request, *args, **kwargs)
        # DRF's view and request hold each other and themselves. Parted, they are freed at once,
        # and no table waits for the garbage collector.
        self.request.parser_context = {}
        vars(self).clear()
        return response

    def perform_authentication(self, request: Request) -> None:
        self.caller = cast(Caller, request.user)

    def check_permissions(self, request: Request) -> None:
        self.check_caller()
        if self.meta.get("QUERY_STRING"):
            is_get = self.http.method in ("GET", "HEAD")
            check_parameters(self.http, self.takes if is_get else self.takes_in_post)

    def check_caller(self) -> None:
        self.caller.require(self.roles, self.kwargs.get("table"))
        if self.whole_house and not self.caller.scope.is_whole_house:
            raise other_venue()

    def check_throttles(self, request: Request) -> None:
        if self.caller:
            throttle.REQUESTS.spend(self.caller.name)

    def validated(self, serializer: type[Serializer[Any]]) -> dict[str, Any]:
        return dict(_validator(serializer).run_validation(self.body))

    def check_length(self) -> int:
        """Return the body's length. Refuse one that is too long, or that does not state it."""
        length = self.meta.get("CONTENT_LENGTH") or "0"
        if "HTTP_TRANSFER_ENCODING" in self.meta:  # Django would read it as empty
            raise Problem(411, "length-required", "Send the body with a Content-Length.")
        if length.isdecimal() and int(length) > self.max_body:
            raise Problem(413, "too-large", f"A body may have {self.max_body} bytes at most.")
        return int(length) if length.isdecimal() else 1  # a garbled length gives a malformed body

    @cached_property
    def body(self) -> dict[str, Any]:
        if not (length := self.check_length()):
            return {}
        if length > ApiView.max_body:
            throttle.LONG_BODIES.spend(self.caller.name, length)
        if self.http.content_type != JSONParser.media_type:
            raise Problem(415, "not-json", "Send the body as 'Content-Type: application/json'.")
        try:
            return parse_object(self.http.read().decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise Malformed("The body is not UTF-8 text.") from None
