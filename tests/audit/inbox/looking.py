"""Running the inbox's job in-process, and reading what it has found."""

from django.utils import timezone

from audit.inbox import updating

WINS, LOSES = "T 9 T ?? stand 9", "8 9 9 ?? stand 9"  # for the seat


def update_inbox():
    updating.update(timezone.now())


def items(house, who="manager", **query):
    update_inbox()
    answer = house.callers[who].get("inbox/", params=query)
    assert answer.status_code == 200, answer.text
    return answer.json()["results"]


def kinds(house, who="manager", **query):
    return sorted(each["kind"] for each in items(house, who, **query))


def the(house, kind, who="manager"):
    [item] = items(house, who, kind=kind)
    return item


def win(table, *bets, seat=1):
    return [table.deal(WINS, {seat: bet})["round"]["id"] for bet in bets]
