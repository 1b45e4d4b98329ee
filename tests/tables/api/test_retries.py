from concurrent.futures import ThreadPoolExecutor

from django.db import connection, connections

from audit.integrity.verifying import whole
from tables.models import Event
from tests.pit import nets


def together(calls):
    def run(call):
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(run, calls))


def test_a_repeat_records_nothing_and_gets_the_present_state(table):
    table.bet({1: 100})
    table.send("cards", {"card": "8h"}, key="one")
    latest = table.play("6d")
    again = table.send("cards", {"card": "8h"}, key='"one"')
    assert (again.status_code, again.json()) == (201, latest)


def test_a_repeated_refusal_stays_refused_though_it_would_now_be_legal(table):
    assert table.send("cards", {"card": "8h"}, key="early").status_code == 409
    seq = table.bet({1: 100})["seq"]
    again = table.send("cards", {"card": "8h"}, key="early")
    assert (again.status_code, again.json()["code"], again.json()["seq"]) == (409, "no-round", seq)


def test_a_key_cannot_be_used_for_another_body_path_or_device(house, table):
    table.bet({1: 100})
    table.send("cards", {"card": "8h"}, key="one")
    assert table.send("cards", {"card": "9h"}, key="one").status_code == 422
    assert table.send("shoes", key="one").status_code == 422
    assert house.add_device("BJ1").send("cards", {"card": "8h"}, key="one").status_code == 422


def test_two_equal_cards_in_a_row_are_two_cards(table):
    assert nets(table.deal("Th Th Th Th stand")) == {1: "0.00"}


def test_an_entry_for_a_step_that_has_passed_is_refused(table):
    round = table.bet({1: 100})["round"]["id"]
    table.play("!stand")
    table.accept("cards", {"card": "8h", "at": {"round": round, "step": 0}})
    assert table.refuse("cards", {"card": "9h", "at": {"round": round, "step": 0}}) == "stale"


def test_racing_devices_neither_fork_the_trail_nor_leave_a_gap(house, table):
    devices = [table, house.add_device("BJ1")]
    start = table.state()["seq"]
    answers = together([lambda n=n: devices[n % 2].send("shoes", key=f"k{n}") for n in range(80)])
    assert sorted(answer.json()["seq"] for answer in answers) == list(range(start + 1, start + 81))
    assert whole.verify(replay=True).faults == []


def test_of_two_cards_for_one_step_exactly_one_is_dealt(house, table):
    at = {"round": table.bet({1: 100})["round"]["id"], "step": 0}
    answers = together([lambda: table.send("cards", {"card": "8h", "at": at})] * 8)
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * 7


def test_one_request_sent_many_times_at_once_is_recorded_once(table):
    table.bet({1: 100})
    answers = together([lambda: table.send("cards", {"card": "8h"}, key="same")] * 8)
    assert {answer.status_code for answer in answers} == {201}
    assert Event.objects.filter(kind="card").count() == 1


def test_giving_up_on_a_lock_is_busy_and_not_a_database_that_is_away(table, superuser):
    connection.cursor().execute("SET lock_timeout = '20ms'")
    with superuser.transaction():
        superuser.execute("LOCK tables_event")
        assert table.refuse("shoes", status=503) == "busy"
    table.accept("shoes")
