"""A croupier who works alone, through an outage in which the tablet showed other money."""

from tests.pit import placing
from tests.releases.freeze import setting_up
from tests.releases.freeze.table import chips

ALONE = {"reason": "Working alone"}


def worked(house):
    setting_up.add_table(house, "PUB", "classic-peek", lone="on")
    table = house.tables["PUB"]
    table.accept(
        "dealer/sign-in", {"number": house.credentials("dealer")["number"], "offline": True}
    )
    queued = {"chips": chips(5000), "device_time": "2000-01-01T00:00:00Z", **ALONE}
    answer = table.request("POST", "tables/PUB/shift/open/", {"Pitbook-Queued": "1"}, json=queued)
    assert answer.status_code == 201, answer.text
    table.accept("shoes")
    round = table.round("A 9 K ??")
    table.accept("disagreements", {"round": round, "shown": [{"seat": 1, "net": "120"}]})
    table.accept("rounds", placing({1: 6000}) | ALONE)
    table.play("T 9")
    table.accept("rulings", {"ruling": "void", **ALONE})
    table.accept("shift/close", {"chips": chips(4880), **ALONE})
