"""What the public port runs. It serves the tables itself, and passes all else to the back office.

Play has threads and connections that nothing else can take. Nor does a page run in this process,
where it could hold the interpreter.
"""

import os
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.urls import resolve

from casino import wsgi  # isort: split

from casino.processes import OFFICE_SOCKET
from casino.web import relay, threads
from casino.web.lanes import Full, Lane, Places
from tables.api.base import Serving
from tables.api.problems import Problem

_SCREEN_PATHS = ("/table/", settings.STATIC_URL)
_READ_AHEAD = 16 * 1024

_play = Lane(4, lock_timeout="500ms")
_paperwork = Places(threads.PAPERWORK), Lane(2, lock_timeout="2s")
_screens = Places(threads.SCREENS), Lane(1, lock_timeout="500ms")
_health = Places(threads.HEALTH)
_office = relay.Relay(os.environ[OFFICE_SOCKET], Places(threads.OFFICE))


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    path = environ["PATH_INFO"]
    serving = _serving(path) if path.startswith("/api/v1/") else Serving.OFFICE
    try:
        if serving is Serving.PLAY:
            _read_ahead(environ)
            with _play:
                return wsgi.application(environ, start_response)
        if path == "/healthz":
            with _health.taken():
                return wsgi.application(environ, start_response)
        if serving is Serving.PAPERWORK or path.startswith(_SCREEN_PATHS):
            places, lane = _paperwork if serving is Serving.PAPERWORK else _screens
            with places.taken():
                _read_ahead(environ)
                with lane:
                    return _whole(wsgi.application(environ, start_response))
        return _office(environ, start_response)
    except (Full, relay.Away):
        busy = Problem(503, "busy", "The server is busy. Try again in a moment.", 1).response()
        start_response(f"{busy.status_code} {busy.reason_phrase}", [*busy.items()])
        return [busy.content]


@lru_cache(maxsize=10_000)
def _serving(path: str) -> Serving:
    view = getattr(resolve(path).func, "view_class", None)
    return getattr(view, "serving", Serving.OFFICE)


def _read_ahead(environ: WSGIEnvironment) -> None:
    """So that a tablet whose network fails in mid-request holds no connection."""
    length = environ.get("CONTENT_LENGTH", "")
    if length.isdecimal() and 0 < int(length[:9]) <= _READ_AHEAD:
        environ["wsgi.input"] = BytesIO(environ["wsgi.input"].read(int(length)))


def _whole(body: Iterable[bytes]) -> list[bytes]:
    """Django ends a request when its body is closed, which has to be before the lane is left."""
    if not hasattr(body, "close"):
        return list(body)
    with closing(body):
        return list(body)
