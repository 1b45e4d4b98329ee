"""What the public port runs. It serves the tables itself, and passes all else to the back office.

Play has threads and connections that nothing else can take. Nor does a page run in this process,
where it could hold the interpreter. A request that waits, for its body, its turn or a change,
holds no thread. This is an ASGI application, because granian's own RSGI drops a header that is not
all ASCII, and so all of a browser's cookies if another site on this host has set such a one.
"""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple, Protocol

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.utils import translation

from casino import wsgi  # noqa: F401 - it sets Django up  # isort: split
from casino.environment import Environment
from casino.server.api_handler import FAILED_REQUESTS
from casino.server.health import busy_page
from casino.server.holding import Holder
from casino.server.lanes import Lane, QuickLane
from casino.server.middleware import MAX_UPLOAD
from casino.server.relay import Relay
from casino.server.requests import (
    Busy,
    Capacity,
    Environ,
    Message,
    Receive,
    Send,
    answer,
    environ_of,
    read_body,
)
from tables.api import problems
from tables.api.base import ApiView, Serving

_SCREEN_PATHS = ("/table/", settings.STATIC_URL)


class Server(Protocol):
    async def serve(self, environ: Environ, send: Send) -> None: ...


class Route(NamedTuple):
    server: Server
    capacity: Capacity
    max_body: int = ApiView.max_body


_PLAY = Lane(3, lock_timeout="500ms")
_SERVING = {
    Serving.QUICK: Route(QuickLane(_PLAY), Capacity(2000)),
    Serving.PLAY: Route(_PLAY, Capacity(2000)),
    Serving.PAPERWORK: Route(Lane(2, lock_timeout="2s"), Capacity(64)),
    Serving.BACKLOG: Route(Lane(1, lock_timeout="500ms"), Capacity(2000)),
    Serving.OFFICE: Route(Relay(Environment().office_socket), Capacity(64), MAX_UPLOAD),
}
_SCREENS = Route(Lane(1, lock_timeout="500ms"), Capacity(1000))
_HEALTH = Route(Lane(4, lock_timeout="500ms"), Capacity(64))
_HOLDER = Holder()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    environ, route = environ_of(scope), _route_for(scope["path"])
    if "HTTP_PREFER" in environ and scope["method"] == "GET":
        await _HOLDER.hold(environ)
    try:
        with route.capacity:
            await read_body(environ, receive, route.max_body)
            await route.server.serve(environ, send)
    except Busy:
        FAILED_REQUESTS.inc()
        response = _busy(WSGIRequest(environ_of(scope) | {"wsgi.input": BytesIO()}))
        answer(send, response.status_code, response.items(), response.content)


def _busy(request: HttpRequest) -> HttpResponse:
    if request.path.startswith(("/api/v1/", "/healthz", "/metrics")):
        return problems.busy().response()
    with translation.override(translation.get_language_from_request(request)):
        return busy_page()


def _route_for(path: str) -> Route:
    if path.startswith("/api/v1/") and len(path) < 200:
        return _route_for_api(path)
    if path.startswith(_SCREEN_PATHS):
        return _SCREENS
    return _HEALTH if path == "/healthz" else _SERVING[Serving.OFFICE]


@lru_cache(maxsize=10_000)
def _route_for_api(path: str) -> Route:
    view = getattr(resolve(path).func, "view_class", None)
    if view and issubclass(view, ApiView):
        return _SERVING[view.serving]._replace(max_body=view.max_body)
    return _SERVING[Serving.OFFICE]
