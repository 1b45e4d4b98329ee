"""Queued play that is sent many entries at a time."""

import pytest

from tables.models import Event
from tests.pit import call_for, nets, placing

NIGHT = "deal T 9 T ?? stand 8   deal 5 6 5 ?? double T K 9"


def queued(words=NIGHT):
    calls = [("rounds", placing({1: 100})) if w == "deal" else call_for(w) for w in words.split()]
    return [{"route": r, "body": body, "key": f"k{n}"} for n, (r, body) in enumerate(calls)]


def send(table, at, entries):
    answer = table.send("backlog", {"at": at, "entries": entries})
    assert answer.status_code == 200, answer.text
    return answer.json()


def keys():
    return list(Event.objects.exclude(key=None).order_by("seq").values_list("key", flat=True))


@pytest.mark.parametrize("lost", [1, 7, 12, 15])
def test_a_backlog_whose_answer_was_lost_is_entered_once_however_it_is_sent_again(table, lost):
    at, entries = table.state()["at"], queued()
    first = send(table, at, entries[:lost])
    again = send(table, at, entries)
    assert again["entered"][:lost] == first["entered"]
    assert (len(again["entered"]), nets(again)) == (16, {1: "200.00"})
    for entry, named in zip(entries, again["entered"], strict=True):
        alone = table.send(entry["route"], entry["body"] | {"at": at}, entry["key"])
        assert alone.status_code == 201
        assert alone.headers["Pitbook-Event"] == named["Pitbook-Event"]
        round, step = alone.headers["Pitbook-Position"].split()
        at = at | {"round": round, "step": int(step)}
    assert keys() == [entry["key"] for entry in entries]


@pytest.mark.parametrize(("word", "status"), [("split", 409), ("Z", 400)])
def test_a_backlog_stops_at_an_entry_that_is_not_accepted(table, word, status):
    at, entries = table.state()["at"], queued(f"deal T 9 8 ?? {word} stand")
    for _ in range(2):
        answer = send(table, at, entries)
        assert (len(answer["entered"]), answer["at"]["step"]) == (5, 4)
    route, body = call_for(word)
    assert table.send(route, body | {"at": answer["at"]}, "k5").status_code == status
    assert keys() == [f"k{n}" for n in range(5 + (status == 409))]


def test_a_backlog_does_not_run_into_play_that_has_moved_on(table):
    table.deal("T")
    at = table.state()["at"]
    table.play("9")
    answer = send(table, at, queued("9 T"))
    assert (answer["entered"], answer["at"]["step"]) == ([], 2)


@pytest.mark.parametrize(("net", "entered"), [("100", 16), ("150", 7)])
def test_a_backlog_stops_where_the_dealer_was_shown_other_money(table, net, entered):
    at, entries = table.state()["at"], queued()
    entries[6]["shown"] = [{"seat": 1, "net": net}]
    assert [len(send(table, at, entries)["entered"]) for _ in range(2)] == [entered] * 2


def test_a_backlog_takes_no_approval(table):
    [entry] = queued("deal")
    entry["body"]["reason"] = "Over the limit"
    body = {"at": table.state()["at"], "entries": [entry]}
    assert table.refuse("backlog", body, status=400) == "malformed"
    assert keys() == []
