"""The web application. API calls skip the machinery that only pages need."""

import gc
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import resolve

from casino.database import idle
from casino.server.api_handler import ApiHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

_pages, api = get_wsgi_application(), ApiHandler()
resolve("/healthz")  # imports every view now, not during a table's first card
gc.freeze()  # or each full collection would walk all of that, while a table waits
sys.setswitchinterval(0.003)  # a card waits this long, several times, for a thread on a long gap


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    idle.drop_dead_connection()
    # The last address is the one that our own proxy added.
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
    client_address = settings.BEHIND_PROXY and _address_in(forwarded)
    environ["REMOTE_ADDR"] = client_address or _address_in(environ.get("REMOTE_ADDR", ""))
    is_api = environ["PATH_INFO"].startswith(("/api/v1/", "/healthz", "/metrics"))
    return (api if is_api else _pages)(environ, start_response)


@lru_cache(maxsize=1000)
def _address_in(text: str) -> str:
    """Return the IP address without its port, brackets or zone, or nothing if there is none."""
    for host in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            return str(ip_address(host.strip().strip("[]").partition("%")[0]))
    return ""
