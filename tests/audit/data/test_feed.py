import random
import threading

import pytest
from django.db import connection, transaction

from audit.core import indexing
from audit.core.lists import cursor_of, place_of
from audit.data.feed import Place
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.tray.cash import BoughtIn
from tables.models import Device, Event, Lineage
from tests.audit import tampering


class Consumer:
    def __init__(self, house):
        self.caller, self.cursor, self.events = house.add_system(), "", []

    def page(self, limit=1000):
        answer = self.caller.get("events/", params={"after": self.cursor, "limit": limit})
        assert answer.status_code == 200, answer.text
        self.cursor = answer.json()["cursor"]
        self.events += answer.json()["results"]
        return answer.json()["results"]

    def cards(self):
        while self.page():
            pass
        return [each["entry"]["play"] for each in self.events if each["kind"] == "card"]

    def has_each_event_once_and_in_order(self):
        self.cards()
        stored = list(Event.objects.order_by("stream", "seq").values_list("stream", "seq"))
        given = [(each["stream"], each["seq"]) for each in self.events]
        return sorted(given, key=lambda each: each[0]) == sorted(stored)


@pytest.fixture
def consumer(house):
    return Consumer(house)


@pytest.mark.parametrize("end", ["shuffle", "close"])
def test_a_table_is_held_back_until_its_shoe_or_shift_ends(table, consumer, end):
    table.deal("Ah 6d Ks ??")
    assert consumer.cards() == []
    table.accept("shoes") if end == "shuffle" else table.close_shift()
    assert consumer.cards()[:3] == ["Ah", "6d", "Ks"]
    assert consumer.has_each_event_once_and_in_order()


def test_a_change_of_shift_ends_no_shoe(books, consumer):
    books.table.deal("Ah 6d Ks ??")
    books.count("shift/change", 9_850)
    assert consumer.cards() == []


def test_a_continuous_shuffler_is_held_back_for_its_round(house, consumer):
    table = house.ready_table(continuous=True)
    table.deal("Ah 6d Ks ??")
    table.deal("2h 3h")
    assert consumer.cards() == ["Ah", "6d", "Ks", "??"]


@pytest.mark.parametrize("seed", range(2))
def test_however_it_is_read_nothing_is_skipped_or_repeated(house, consumer, seed):
    chance, other = random.Random(seed), Consumer(house)
    tables = [house.ready_table(f"BJ{number}") for number in range(3)]
    for _ in range(40):
        table = chance.choice(tables)
        table.deal("A 6 K ??") if chance.random() < 0.6 else table.accept("shoes")
        chance.choice([consumer, other]).page(chance.randrange(1, 15))
    for table in tables:
        table.close_shift()
    indexing.forget()
    assert consumer.has_each_event_once_and_in_order()
    assert other.has_each_event_once_and_in_order()
    assert consumer.events == other.events


def test_an_event_that_commits_after_a_later_one_is_not_skipped(house, table, consumer):
    other, written, may_commit = house.ready_table("BJ2"), threading.Event(), threading.Event()
    origin = Sender(device=Device.objects.get(table="BJ1").pk)

    def slowly():
        with transaction.atomic():
            book.enter_or_raise("BJ1", BoughtIn("70.00", "cash"), origin)
            written.set()
            may_commit.wait(60)
        connection.close()

    (thread := threading.Thread(target=slowly)).start()
    assert written.wait(60)
    other.accept("buy-ins", {"amount": 80, "paid_with": "cash"})
    consumer.cards()
    may_commit.set()
    thread.join()
    assert consumer.has_each_event_once_and_in_order()
    assert [e["entry"]["amount"] for e in consumer.events[-2:]] == ["80.00", "70.00"]


def test_an_event_that_has_been_deleted_hides_no_other(superuser, consumer, table):
    consumer.cards()
    tampering.unguard(superuser)
    superuser.execute("DELETE FROM tables_event WHERE stream = 'house' AND seq = 3")
    consumer.cursor, consumer.events = "", []
    while consumer.page(limit=4):
        pass
    assert [each["seq"] for each in consumer.events if each["stream"] == "house"][:4] == [
        1,
        2,
        4,
        5,
    ]
    assert consumer.has_each_event_once_and_in_order()


def test_a_cursor_that_the_feed_never_gave_is_refused(consumer):
    consumer.cards()
    given = place_of(consumer.cursor, Place)
    beyond = {"release": given.release + 1}, {"release": 10**30}, {"seq": 10**30}, {"release": 0}
    for change in beyond:
        made_up = cursor_of(given._replace(**change))
        answer = consumer.caller.get("events/", params={"after": made_up})
        assert answer.status_code == 400, change
        assert "not a cursor that this route gave" in answer.json()["detail"]


def test_a_cursor_from_before_a_restore_is_refused_with_the_cause(table, consumer):
    consumer.cards()
    Lineage.objects.update(origin="another cluster")
    answer = consumer.caller.get("events/", params={"after": consumer.cursor})
    assert (answer.status_code, answer.json()["code"]) == (409, "cursor-lost")
    assert "restored" in answer.json()["detail"]
    consumer.cursor, consumer.events = "", []
    assert consumer.has_each_event_once_and_in_order()
