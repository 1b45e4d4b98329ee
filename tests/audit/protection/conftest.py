import pytest

from audit.core import indexing
from audit.models import Finding
from audit.protection import tasks

NO_TENS = ["2 3 4 ?? 5 6 stand 7 8", "9 8 9 ?? stand 9", "7 2 3 ?? 4 6 stand 5 8 3"]


class Room:
    """The surveillance room, watching one table."""

    def __init__(self, house, table):
        self.house, self.table, self.api = house, table, house.callers["surveillance"]

    def deal_with_no_tens(self, rounds=15):
        return [self.table.deal(NO_TENS[n % 3], {1: 10})["round"]["id"] for n in range(rounds)]

    def add_patron(self, card="P-17"):
        details = {"card": card, "name": "Vera Quill"}
        assert self.house.callers["manager"].post("patrons/", details).status_code == 201

    def work(self):
        indexing.catch_up()
        tasks.work(600)

    def findings(self):
        self.work()
        return self.api.get("findings/?status=open").json()["results"]

    def luck(self, **query):
        self.work()
        answer = self.api.get("luck/", params=query)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def close(self, finding, note="The cards were counted and changed.", key=None):
        return self.api.post(f"findings/{finding['id']}/close/", {"note": note}, key)

    def rows(self):
        return [row | {"exhibit": None} for row in Finding.objects.order_by("id").values()]


@pytest.fixture
def room(house, table):
    return Room(house, table)
