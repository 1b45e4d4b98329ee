"""The rounds that are left open. Their nets are worked out from the rules, not by the engine."""

from tests.releases.freeze.table import request_for


def _leave(table, requests, nets):
    round = table.state()["round"]
    assert round["status"] == "open"
    finish = [table.written(*request) for request in requests]
    table.house.open_rounds.append(
        {"table": table.code, "round": round["id"], "finish": finish, "nets": nets}
    )


def hole_card_from_a_reader(table):
    """Only the trail knows the king under the 7. The dealer's 17 loses to 19 and beats 16."""
    table.begin()
    table.read("2s")  # burned
    table.bet({1: 100, 2: 50})
    table.read("Th 9c 7d 9h 2s Kc")
    _leave(table, map(request_for, ["stand", "double", "5d"]), {"1": "100.00", "2": "-100.00"})


def waiting_call(table):
    """Seat 2 is voided once the call is approved, and seat 1's 20 beats the dealer's 17."""
    table.accept("shoes")
    table.deal("K 5 9 Q 6 ??", {1: 100, 2: 25})
    route, ruling = request_for("void-seat:2")
    call = table.call(route, ruling, reason="The player has left")
    requests = [
        ("answers", {"call": call, "approved": True}, table.supervisor),
        (route, ruling | {"approval": {"call": call}}),
        *map(request_for, ["stand", "8"]),
    ]
    _leave(table, requests, {"1": "100.00", "2": "0.00"})


def held_by_a_stray(table):
    """The card that could not be read is a 4. It makes 20, which beats the dealer's 19."""
    table.bet({1: 20})
    table.read("Th")
    table.play("??")
    table.read("6d 9c")
    table.stray("smudge")
    requests = [("strays", {"fate": "deal", "card": "4s"}), *map(request_for, ["stand", "Td"])]
    _leave(table, requests, {"1": "20.00"})
