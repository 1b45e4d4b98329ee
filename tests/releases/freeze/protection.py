"""Two short shoes: the finding of one is closed, and that of the other is open."""

from unittest.mock import patch

from audit.models import Shoe
from audit.protection import tasks

_NO_TENS = ["2 3 4 ?? 5 6 stand 7 8", "9 8 9 ?? stand 9", "7 2 3 ?? 4 6 stand 5 8 3"]


def short_shoes(house, table):
    table.begin(**table.counted(10_000))
    for _ in range(2):
        for play in _NO_TENS * 5:
            table.round(play, {1: 10})
        table.accept("shoes", {"new_cards": True})
    house.run_jobs("audit.follow")
    # The other tables have many rule sets, whose odds would take a minute.
    with patch.object(tasks, "_due", lambda: Shoe.objects.filter(is_due=True, table=table.code)):
        tasks.work(600)
    room = house.caller("surveillance")
    first, _ = sorted(each["id"] for each in room.get("findings/").json()["results"])
    closed = room.post(f"findings/{first}/close/", {"note": "The set was counted."})
    assert closed.status_code == 201, closed.text
