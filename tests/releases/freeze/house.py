"""The house as its staff reach it: by the API, the back office's pages and `pitbook` commands."""

from tempfile import TemporaryDirectory
from urllib.parse import quote

import httpx
from django.conf import settings
from django.db import connection

from tests.forms import confirmed, errors, submit
from tests.pit import Caller
from tests.releases.freeze import internals
from tests.served import pitbook


def client():
    transport = httpx.WSGITransport(internals.WEB_APPLICATION)
    return httpx.Client(transport=transport, base_url="http://pit.test")


class House:
    def __init__(self):
        self.http = client()
        self.staff = {}  # by username: the id, roles, number, PIN, password and token
        self.devices = []
        self.tables = {}
        self.repeatable = []  # the requests that were sent with an idempotency key
        self.open_rounds = []  # each with the requests that finish it
        self.bundled = {}  # the round and the dispute whose bundles are kept
        self._browsers = {}

    def caller(self, username):
        return Caller(self.http, self.staff[username]["token"])

    def credentials(self, username):
        return {name: self.staff[username][name] for name in ("number", "pin")}

    def browser(self, username):
        """This person's browser, which signs in when it is first wanted."""
        if username not in self._browsers:
            browser, password = client(), self.staff[username]["password"]
            answer = submit(browser, "/admin/login/", username=username, password=password)
            assert answer.status_code == 302, errors(answer)
            self._browsers[username] = browser
        return self._browsers[username]

    def page(self, username, url):
        answer = self.browser(username).get(url)
        assert answer.status_code == 200, (url, answer.status_code)
        return answer

    def submit(self, username, url, /, *form, status=302, **changes):
        """Open a page, change some fields of its form, and send it."""
        answer = submit(self.browser(username), url, *form, **changes)
        assert (answer.status_code, errors(answer)) == (status, ""), (url, errors(answer))
        return answer

    def insist(self, username, url, /, *form, **changes):
        """Send a form that Pitbook warns about, and confirm it."""
        browser = self.browser(username)
        answer = confirmed(browser, submit(browser, url, *form, **changes), **changes)
        assert (answer.status_code, errors(answer)) == (302, ""), (url, errors(answer))
        return answer

    def post(self, username, url, fields):
        """Send a form that came from another page than the one that takes it."""
        answer = self.browser(username).post(url, data=fields)
        assert answer.status_code == 302, (url, answer.status_code)

    def run_jobs(self, *names):
        for name in names:
            internals.run_job(name)

    def command(self, *arguments):
        """Run `pitbook` on the database and the seals that this process uses."""
        database = {name: quote(str(value), "") for name, value in connection.settings_dict.items()}
        url = "postgresql://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**database)
        with TemporaryDirectory() as home:
            done = pitbook(home, *arguments, DATABASE_URL=url, PITBOOK_SEALS=str(settings.SEALS))
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout
