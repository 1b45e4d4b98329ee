"""Entries that waited out an outage on a tablet: their times, and the money that was shown."""

from datetime import timedelta

import pytest
from django.utils import timezone

from audit.integrity.verifying import whole
from audit.models import Round, Shift
from audit.shifts import reconciling
from audit.shifts.tasks import sweep
from tables.blackjack.presets import preset
from tables.floor.access import presence
from tables.floor.house import saving
from tables.models import Device, House, Table
from tables.records.envelope import moment_of, timestamp
from tables.trail import reader
from tests.forms import submit
from tests.pit import call_for, placing

QUEUED = {"Pitbook-Queued": "1"}
ASKING = {"Pitbook-Forecast": "1"}
HOUR = timedelta(hours=1)


@pytest.fixture
def away(house, monkeypatch):
    """A lone table whose tablet was last heard from two days ago."""
    table = house.add_table(lone=True)
    monkeypatch.setattr(presence, "EVERY", 0)
    monkeypatch.setattr(presence, "note", presence.Presence().note)
    table.contact = timezone.now() - 48 * HOUR
    Device.objects.update(last_in_step=table.contact)
    send(table, "dealer/sign-in", house.credentials("dealer"), table.contact)
    return table


def send(table, route, body, time, headers=QUEUED):
    """Gives the event."""
    body = body | {"device_time": time.isoformat()}
    answer = table.request("POST", f"tables/BJ1/{route}/", headers, json=body)
    assert answer.status_code == 201, answer.text
    seq = int(answer.headers["Pitbook-Event"])
    return next(reader.links("BJ1", seq, seq)).record


def test_a_night_that_arrives_days_later_is_reported_as_it_was_dealt(house, office, away):
    opened, alone = away.contact + HOUR, {"chips": {"100": 10}, "reason": "Alone"}
    send(away, "shift/open", alone, opened)
    send(away, "shoes", {}, opened)
    dealt = [opened + HOUR, opened + 3 * HOUR]
    for time in dealt:
        send(away, "rounds", placing({1: 100}), time)
        for word in ["T", "9", "9", "??", "stand", "T"]:
            send(away, *call_for(word), time)
    send(away, "rulings", {"ruling": "void", "reason": "Alone"}, opened + 4 * HOUR)
    closed = opened + 5 * HOUR
    send(away, "shift/close", alone, closed)
    sweep()

    figures, day = reconciling.latest(1).figures, House.current().gaming_day(opened)
    assert [figures[name] for name in ("opened", "closed")] == [
        timestamp(opened),
        timestamp(closed),
    ]
    assert (figures["gaming_day"], Shift.objects.get().gaming_day) == (day.isoformat(), day)
    assert [moment_of(count["time"]) for count in figures["counts"]] == [opened, closed]
    assert [moment_of(line["time"]) for line in figures["exceptions"]] == [opened + 4 * HOUR]
    assert len(figures["by_hour"]) == 2
    rounds = Round.objects.order_by("first_seq")
    assert [round.began for round in rounds] == dealt
    page = office("auditor").get(f"/admin/audit/round/{rounds[0].id}/change/")
    assert "It reached the server at" in page.text
    assert whole.verify(replay=True).faults == []


def test_a_clock_is_believed_only_between_the_last_contact_and_the_arrival(away):
    alone, contact = {"chips": {"100": 10}, "reason": "Alone"}, away.contact
    assert send(away, "shift/open", alone, contact - 900 * HOUR).moment == contact
    assert send(away, "shoes", {}, contact + 2 * HOUR).moment == contact + 2 * HOUR
    assert send(away, "shoes", {}, contact + HOUR).moment == contact + 2 * HOUR  # it stepped back
    ahead = send(away, "shoes", {}, contact + 900 * HOUR)
    assert ahead.when == ahead.time


def test_an_entry_that_is_not_marked_as_queued_has_the_servers_time(away):
    event = send(away, "shift/open", {"reason": "Alone"}, away.contact + HOUR, headers={})
    assert (event.happened, event.when) == (None, event.time)


def test_a_look_at_the_table_is_a_contact_unless_entries_are_still_queued(away):
    away.get("tables/BJ1/", headers=QUEUED)
    time = away.contact + HOUR
    assert send(away, "shift/open", {"reason": "Alone"}, time).moment == time
    away.get("tables/BJ1/")
    assert send(away, "shoes", {}, time).moment > away.contact + 47 * HOUR


def test_a_change_of_limits_during_the_outage_moves_no_time(house, office, away):
    send(away, "shift/open", {"reason": "Alone"}, away.contact + HOUR)
    submit(office("manager"), "/admin/tables/table/BJ1/change/", max_bet="900")
    assert send(away, "shoes", {}, away.contact + 2 * HOUR).moment == away.contact + 2 * HOUR


def test_a_correction_with_no_time_of_its_own_moves_no_later_entry(house, away):
    send(away, "shift/open", {"reason": "Alone"}, away.contact + HOUR)
    away.request("POST", "tables/BJ1/dealer/sign-in/", QUEUED, json=house.credentials("dealer"))
    assert send(away, "shoes", {}, away.contact + 2 * HOUR).moment == away.contact + 2 * HOUR


def change(away, hours, **settings):
    row = Table.objects.get()
    for name, value in settings.items():
        setattr(row, name, value)
    saving.save_table(row, None, away.contact + hours * HOUR)


@pytest.mark.parametrize("continuous", [False, True])
def test_each_shoe_gets_the_rules_that_the_table_had_when_it_began(away, continuous):
    change(away, -1, seats=6, continuous=continuous)
    for hours, pays in ((2, "6:5"), (4, "1:1")):
        rules = preset("las-vegas", 2, {"blackjack_pays": pays})
        change(away, hours, rules=saving.publish_rules(f"pays-{hours}", rules, None))
    paid = []
    for hours in (1, 3, 5):
        time = away.contact + hours * HOUR
        send(away, "shift/open", {"reason": "Alone"}, time)
        for _ in range(hours == 1 or not continuous):
            send(away, "shoes", {}, time)
        send(away, "rounds", placing({1: 100}), time)
        last = [send(away, *call_for(word), time) for word in ["A", "6", "K", "??"]][-1]
        paid += [line["net"] for line in last.paid]
        send(away, "shift/close", {"reason": "Alone"}, time)
    assert paid == ["150.00", "120.00", "100.00"]
    sweep()
    assert whole.verify(replay=True).faults == []


def test_limits_that_the_tablet_had_not_heard_of_hold_nothing_up(away):
    change(away, -1, seats=6)
    change(away, 2, max_bet=50_00)
    send(away, "shift/open", {"reason": "Alone"}, away.contact)
    send(away, "shoes", {}, away.contact)
    for hours, amount in ((1, 100), (3, 200)):
        send(away, "rounds", placing({1: amount}), away.contact + hours * HOUR)
        for word in ["A", "6", "K", "??"]:
            send(away, *call_for(word), away.contact + hours * HOUR)
    never = placing({1: 6000}) | {"device_time": (away.contact + 4 * HOUR).isoformat()}
    refused = away.request("POST", "tables/BJ1/rounds/", QUEUED, json=never)
    assert refused.json()["code"] == away.refuse("rounds", placing({1: 100})) == "outside-limits"
    away.close_shift()
    sweep()
    lines = reconciling.latest(1).figures["exceptions"]
    assert [line["worth"] for line in lines if line["kind"] == "limits-waived"] == ["200.00"]


def test_a_repeat_may_be_marked_as_queued_where_its_first_try_was_not(table):
    first = table.send("shoes", key="once")
    again = table.request(
        "POST", "tables/BJ1/shoes/", QUEUED | {"Idempotency-Key": "once"}, json={}
    )
    assert (again.status_code, again.json()["seq"]) == (201, first.json()["seq"])


def test_a_disagreement_is_an_exception_with_what_the_server_finds_due(table):
    round = table.deal("A T 9 K 9 ?? stand 8", {1: 100, 2: 10})["round"]["id"]

    def shown(*nets):
        return {"round": round, "shown": [{"seat": s, "net": n} for s, n in enumerate(nets, 1)]}

    assert table.refuse("disagreements", shown("150", "10")) == "no-difference"
    table.accept("disagreements", shown("120", "10"))
    table.bet({1: 5})
    table.accept("disagreements", shown("150", "-10"))
    table.play("A 9 K ??")
    assert table.refuse("disagreements", shown("1")) == "too-late"
    table.close_shift()
    sweep()
    figures = reconciling.latest(1).figures
    lines = [each for each in figures["exceptions"] if each["type"] == "disagreement"]
    assert [(line["entry"]["seats"], line["worth"]) for line in lines] == [
        ([{"seat": 1, "shown": "120.00", "due": "150.00"}], "30.00"),
        ([{"seat": 2, "shown": "-10.00", "due": "10.00"}], "20.00"),
    ]
    assert (figures["hand_win"], whole.verify(replay=True).faults) == ("-167.50", [])


def test_the_basis_does_not_grow_with_undos_that_showed_the_same_payouts(house, table):
    table.deal("T 9 8 ?? stand T")
    for card in "TKQ":
        table.accept("undo", house.approval())
        table.play(card)
    basis = table.get(f"tables/{table.code}/", headers=ASKING).json()["basis"]
    assert [[line["outcome"] for line in each] for each in basis["round"]["shown"]] == [["lose"]]


def test_the_basis_comes_only_when_asked_for_and_gives_no_card_away(house, table):
    def basis(table=table):
        return table.get(f"tables/{table.code}/", headers=ASKING).json()["basis"]

    assert "basis" not in table.deal("T 9 9 ??")
    assert basis()["round"]["entries"] == ["T", "9", "9", "??"]
    table.play("stand 8")
    table.deal("T 9 9 5")
    assert (basis()["round"], basis()["shoe"]) == (None, {"dealt": 8, "held": None})
    assert basis(house.ready_table("BJ2", cards_from="reader")) is None


@pytest.mark.parametrize("error", [-HOUR, -72 * HOUR, 2 * HOUR], ids=str)
def test_an_outages_times_are_put_right_by_the_clocks_known_error(away, monkeypatch, error):
    def buy_in(at, headers=QUEUED):
        return send(away, "buy-ins", {"amount": "10"}, at + error, headers).moment

    live, minute = away.contact + HOUR, timedelta(minutes=1)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: live)
        send(away, "shift/open", {"chips": {"100": 10}, "reason": "Alone"}, live + error, {})
        buy_in(live, {})
        buy_in(live - 10 * minute, {})  # one that was slow to arrive says nothing of the clock
    Device.objects.update(last_in_step=live)
    taps = [live + n * minute for n in (1, 5, 30, 200)]
    assert [buy_in(at) for at in taps] == taps
