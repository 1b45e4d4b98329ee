"""A mock of a service that takes messages, on loopback."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.forms import errors, option, submit

SECRET = "s3cr3t-topic"


class Phone(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.called.set()
        self.server.answers.wait(10)
        if self.server.status == 200:
            self.server.messages.append((message["title"], message["message"]))
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.path.encode())  # as a service that quotes its URL in an error would

    def log_message(self, *args):
        pass


@contextmanager
def phone():
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        server.messages, server.status = [], 200
        server.called, server.answers = Event(), Event()
        server.answers.set()
        server.address = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.answers.set()
            server.shutdown()


def add_channel(admin, name, address, **more):
    page = "/admin/audit/channel/add/"
    staff = option(admin.get(page), "staff", name)
    answer = submit(admin, page, staff=staff, new_address=address, **{"sends_test": None} | more)
    assert answer.status_code == 302, errors(answer)
