"""Entries that arrive together share a commit, and none is the worse for another."""

from django.db import connection

from tables.floor import book, states
from tables.floor.cards.dealing import CardDealt
from tables.floor.kinds import Sender
from tables.models import Event


def card(table, play="8", **sender):
    return book.Entry(table, CardDealt(play), Sender(**sender))


def test_only_those_that_went_in_are_given_an_outcome(house):
    for number in range(1, 7):
        house.ready_table(f"BJ{number}").bet({1: 100})
    stale = states.current("BJ3")
    book.enter(*card("BJ3"))
    book.enter(*card("BJ4", key="used"))
    states.remember(stale)
    count = Event.objects.count()
    outcomes = book.enter_together(
        [
            card("BJ1"),
            card("BJ1", "9"),
            card("BJ2", at={"round": None, "step": 0}),
            card("BJ3"),
            card("BJ4", key="used"),
            card("BJ5", token="revoked"),
            card("BJ9"),
            card("BJ6"),
        ]
    )
    kinds = [outcome and outcome.record.kind for outcome in outcomes]
    assert kinds == ["card", None, "refusal", None, None, None, None, "card"]
    assert Event.objects.count() == count + 3
    assert states.last_known("BJ3") is stale


def test_a_table_that_is_held_leaves_the_whole_batch_to_be_entered_one_by_one(
    superuser, house, table
):
    house.ready_table("BJ2")
    connection.cursor().execute("SET lock_timeout = '20ms'")
    with superuser.transaction(force_rollback=True):
        superuser.execute(
            "INSERT INTO tables_event (stream, seq, kind, time, body, hash) "
            "VALUES ('BJ1', %s, '', now(), '', '')",
            [table.state()["seq"] + 1],
        )
        assert book.enter_together([card("BJ1"), card("BJ2")]) == [None, None]
    assert not Event.objects.filter(kind="refusal").exists()
