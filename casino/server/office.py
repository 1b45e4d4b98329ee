"""What the back office's own processes run. They have a lower priority than the tables'."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from casino import wsgi  # isort: split

from casino.processes.stack import call_with_room
from casino.server import relay


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    return call_with_room(wsgi.application, relay.as_sent(environ), start_response)
