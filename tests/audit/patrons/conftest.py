from datetime import timedelta

import pytest
from django.utils import timezone

from audit.core import indexing
from audit.patrons import alerts, tasks
from tables.floor.house import saving
from tables.models import Policy, TableScope


class Pit:
    """One table's patrons, through the API."""

    def __init__(self, books):
        self.books, self.house, self.table = books, books.house, books.table

    def post(self, role, path, status=201, key=None, **body):
        answer = self.house.callers[role].post(path, body, key)
        assert answer.status_code == status, answer.text
        return answer.json()

    def add(self, card="P-17", name="Vera Quillfeather", **more):
        return self.post("manager", "patrons/", card=card, name=name, **more)

    def seat(self, seat, patron="P-17", **more):
        return self.table.accept("seats", {"seat": seat, "patron": patron, **more})

    def rating(self, *names, card="P-17"):
        answer = self.books.supervisor.get(f"patrons/{card}/").json()
        return [answer[name] for name in names]

    def lose(self, amount, seat=1):
        return self.table.deal("T 9 8 ?? stand T", {seat: amount})["round"]["id"]

    def policy(self, **changes):
        policy = Policy.objects.get()
        vars(policy).update(changes)
        saving.save_policy(policy, None)

    def watch(self):
        indexing.catch_up()
        tasks.watch()
        indexing.catch_up()
        return [
            (alert.code, alert.patron) for alert in alerts.current(timezone.now(), TableScope())
        ]

    def cases(self):
        self.watch()
        return self.books.supervisor.get("patron-alerts/").json()["cases"]

    def report(self, name, role="manager", **asked):
        answer = self.house.callers[role].get(
            f"patron-reports/{name}/", params={"format": "csv", **asked}
        )
        assert answer.status_code == 200, answer.text
        return answer.text


@pytest.fixture
def pit(books):
    pit = Pit(books)
    pit.add(credit_limit="3000")
    return pit


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on."""

    def move(**span):
        before = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: before() + timedelta(**span))

    return move
