"""What a device is told when the server lacks what it had acknowledged."""

import random

import pytest

from tables.floor.failover import breaks
from tables.models import Event, Lineage
from tests.audit import tampering
from tests.pit import call_for, nets, placing


class Device:
    """It keeps what the manual says that a device has to."""

    def __init__(self, table):
        self.table, self.seen, self.sent = table, None, {}

    def send(self, route, body, key, **headers):
        headers = {f"Pitbook-{name}": value for name, value in headers.items()}
        headers |= {"Idempotency-Key": key} | ({"Pitbook-Seen": self.seen} if self.seen else {})
        answer = self.table.request("POST", f"tables/BJ1/{route}/", headers, json=body)
        self.seen = answer.headers.get("ETag", self.seen)
        if answer.status_code == 201 and route != "losses":
            self.sent[key] = route, body, answer.headers["Pitbook-Place"]
        return answer

    def report(self):
        return self.send("losses", {"keys": list(self.sent)}, f"loss-{id(self)}").json()["lost"]

    def again(self, key):
        route, body, place = self.sent[key]
        return self.send(route, body, key, Place=place)


def lose(superuser, after):
    tampering.unguard(superuser)
    superuser.execute("DELETE FROM tables_event WHERE stream = 'BJ1' AND seq > %s", [after])


@pytest.mark.parametrize("seed", range(6))
def test_two_devices_put_lost_play_back_in_its_order_whichever_is_quicker(
    superuser, house, table, seed
):
    chance, tablet, reader = random.Random(seed), Device(table), Device(house.add_device("BJ1"))
    play = "bets T 9 6 3 9 ?? hit 7 stand stand T 8 bets 9 9 5 2 T ?? double 9 stand T T"
    first = table.state()["seq"]
    for number, word in enumerate(play.split()):
        route, body = ("rounds", placing({1: 100, 2: 10})) if word == "bets" else call_for(word)
        answer = (reader if route == "cards" else tablet).send(route, body, f"k{number}")
        assert answer.status_code == 201, answer.text
    before = table.get("tables/BJ1/rounds/").json()["rounds"]
    lose(superuser, chance.randrange(first, first + 20))

    count = Event.objects.count()
    assert reader.send("cards", {"card": "5"}, "new").json()["code"] == "server-behind"
    assert table.get("tables/BJ1/", headers={"Pitbook-Seen": tablet.seen}).status_code == 409
    assert Event.objects.count() == count
    waiting = {device: device.report() for device in (tablet, reader)}
    for _ in range(300):
        device = chance.choice([tablet, reader])
        if waiting[device]:
            status = device.again(waiting[device][0]).status_code
            assert status in (201, 425)
            del waiting[device][: status == 201]
    after = table.get("tables/BJ1/rounds/").json()["rounds"]
    assert [(r["entries"], r["seats"]) for r in after] == [
        (r["entries"], r["seats"]) for r in before
    ]
    assert not Event.objects.filter(kind="refusal").exists()
    assert Event.objects.filter(kind="break").count() == 1


def test_a_loss_is_seen_even_when_others_have_filled_its_places(superuser, table):
    tablet, seq = Device(table), table.deal("T 9")["seq"]
    tablet.send("cards", {"card": "8"}, "lost")
    lose(superuser, seq)
    table.play("7 ??")
    assert tablet.send("actions", {"action": "stand"}, "new").json()["code"] == "server-behind"
    assert tablet.report() == ["lost"]
    assert tablet.again("lost").json()["code"] in ("stale", "decision-needed")
    assert nets(table.play("stand 9")) == {1: "-100.00"}


def test_nothing_is_recorded_for_a_loss_that_is_not_one(table):
    tablet = Device(table)
    assert tablet.send("losses", {"keys": []}, "a").status_code == 400
    tablet.send("shoes", {}, "b")
    assert table.get("tables/BJ1/losses/", headers={"Pitbook-Seen": tablet.seen}).status_code == 204
    assert tablet.send("losses", {"keys": ["b"]}, "c").json()["code"] == "nothing-lost"
    assert table.get("tables/BJ1/", headers={"Pitbook-Seen": "soon"}).status_code == 400
    assert not Event.objects.filter(kind__in=["loss", "break"]).exists()


def test_a_second_break_skips_on_from_the_first_and_needs_checking_again(house, table):
    numbers = []
    for _ in range(2):
        earlier = breaks.unchecked()
        Lineage.objects.update(timeline="0")
        fill = table.accept("slips", {"type": "fill", "chips": {"5": 1}}, by=table.supervisor)
        numbers.append(fill["slip"]["number"])
    assert numbers == [1001, 2002]
    breaks.mark_checked(earlier.seq, house.staff["supervisor"])
    assert breaks.unchecked().seq > earlier.seq
