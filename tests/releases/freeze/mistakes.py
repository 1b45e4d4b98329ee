"""Corrections, rulings, calls for approval and gaps in the record."""

from tests.forms import filled_in
from tests.pit import placing
from tests.releases.freeze.table import request_for

TWO_SEATS = {1: 100, 2: 10}
GAP = {"began": "2025-03-01T21:00:00Z", "ended": "2025-03-01T21:20:00Z"}


def before_the_first_round(table):
    """Cards that are set aside here belong to no round, and the first carry knows of them."""
    table.play("!^void !^reshuffle !undo +burn ^burn=2c +hold=5h")
    table.round("!6 5 7 4 ?? stand K")


def rulings(table):
    table.round("T !burn=5c +burn=5c ^burn 9 ^reshuffle A ??")
    table.round("J 7 +hold=A !5 A ??")
    table.round("Q +missed K ?? 7 !+missed stand J")
    table.round("K 5 7 Q 6 ?? ^void-seat:1 !^void-seat:1 !^void-seat:5 9 stand J", TWO_SEATS)
    table.round("T A 9 ?? insure:1 close-insurance no-blackjack stand !K +accept-card=K")
    table.round("A +accept-bet:1=6000 4 K ??")
    table.round("4 3 !^as-paid=1:5 ^as-paid=1:100,2:-10", TWO_SEATS)
    table.round("A 2 Q ?? ^void !^void")
    table.round("A 5 3 J 6 ?? ^void-payouts-stand", TWO_SEATS)
    table.round("A 2 T !^mispay:1=100 ?? ^mispay:1=100")
    table.round("T 8 7 ?? stand Q +mispay-put-right:1=100")


def corrections(table):
    table.round("T shoe-changed 9 8 ?? 2 undo stand K +replace@6=8")
    table.round("J J 7 8 delete@2 !delete@9 ?? !replace@2=stand stand Q")
    table.round("Q 8 insert@2=7 ?? +bet:1=25 !bet:1=6000 stand K")
    table.round("K 5 9 T 6 ?? 4 insert@7=stand +bets=1:20,2:5 stand 8", TWO_SEATS)
    table.round("6 9 5 ?? T !insert@5=double +insert@5=double 8 !undo")
    table.round("J A 8 ?? close-insurance no-blackjack stand +replace@2=9 8")
    table.round("Q 3 ^void +undo A ??")
    table.round("undo")  # with no entry left, this takes back the bets


def cards_that_change_hands(table):
    """A hand of 21 ends by itself, so each correction changes whose the next entry is.

    Gives the id of the first of the two rounds.
    """
    bets = {1: 10, 2: 25, 3: 5}
    first = table.round("J 5 9 7 6 6 4 ?? 4 stand 9 stand 5 stand Q +replace@9=5", bets)
    table.round("J 5 9 7 6 6 4 ?? 5 9 stand 5 stand Q +replace@9=4", bets)
    return first


def calls(house, table):
    table.deal("K 7")
    route, void = request_for("void")
    call = table.call(route, void)
    table.refused("approval-needed", route, void | {"approval": {"call": call}})
    table.refused("reason-needed", "answers", {"call": call, "approved": True}, table.supervisor)
    table.refused("own-act", "answers", {"call": call, "approved": True, "reason": "Mine"})
    table.accept(
        "answers", {"call": call, "approved": False, "reason": "Play on"}, table.supervisor
    )
    table.refused("no-call", "answers", {"call": call, "approved": False}, table.supervisor)
    table.accept("answers", {"call": table.call(route, void), "approved": False})  # withdrawn
    table.call(route, void)  # this one lapses with the next card
    table.play("9 ?? stand J")

    route, correction = request_for("replace@3=6")
    call = table.call(route, correction, reason="It was a six")
    approval = filled_in(house.page("supervisor", "/pit/"), "form.call") | {"approved": "on"}
    house.post("supervisor", f"/pit/{table.code}/answer/", approval)
    table.accept(route, correction | {"approval": {"call": call}})

    table.refused("outside-limits", "rounds", placing({1: 7500}))
    table.by_call("rounds", placing({1: 7500}))
    table.play("5 8 4 ?? stand Q")
    table.accept("rounds", placing({1: 1}) | table.approved("A last chip"))
    table.play("3 2")
    table.keyed("ruling", "rulings", void | table.approved("A drink was spilt"))

    table.sign_in("dealing-supervisor")
    own = {"approval": house.credentials("dealing-supervisor"), "reason": "Mine"}
    table.refused("own-act", "undo", own)
    table.sign_in()


def gaps(table):
    table.refused("approval-needed", "gaps", GAP)
    table.refused("no-such-shift", "gaps", GAP | {"shift": 999} | table.approved())
    table.accept("gaps", GAP | {"reason": "The network was down"}, by=table.supervisor)
    table.by_call("gaps", GAP | {"tray_after": "20100"})

    round = table.deal("T 9")["round"]["id"]
    taps = [{"play": play, "time": GAP["began"]} for play in ("8", "??", "stand")]
    lost = {"abandons": round, "taps": taps, "tray_before": "20000", "tray_after": "19900.50"}
    table.accept("gaps", GAP | lost | table.approved("The tablet fell"))

    table.refused("recording", "recording/resume", table.approved())
    table.refused("approval-needed", "recording/suspend")
    table.by_call("recording/suspend", {})
    table.refused("no-recording", "recording/suspend", table.approved())
    table.refused("no-recording", "rounds", placing({1: 10}))
    table.accept("recording/resume", table.approved("The network is back"))


def late_gap(table, closed_shift):
    late = {"shift": closed_shift, "tray_before": "20000", "reason": "Found on the video"}
    table.accept("gaps", GAP | late, by=table.supervisor)


def out_of_order(house, table):
    """What a table refuses before it is ready, and while a round is open."""
    table.refused("no-shift", "shoes")
    table.refused("no-shift", "buy-ins", {"amount": "100"})
    table.refused("no-shift", "repayments", {"amount": "100"}, by=table.supervisor)
    table.refused("no-shift", "shift/change", by=table.supervisor)
    table.open_shift()
    table.refused("shift-open", "shift/open", by=table.supervisor)
    table.refused("no-dealer", "shoes")
    stale = {"at": {"round": f"{table.code}-1", "step": 3}}
    table.refused("stale", "dealer/sign-in", house.credentials("dealer") | stale)
    table.sign_in()
    table.refused("stale", "dealer/sign-out", stale)
    table.refused("no-shoe", "rounds", placing({1: 10}))
    table.accept("shoes")
    table.play("!5 !stand")
    table.refused("no-such-seat", "rounds", placing({7: 10}))
    table.refused("not-offered", "rounds", placing({1: 10, "1/tip": 1}))
    table.keyed("refused-bets", "rounds", placing({1: "10.25"}), status=409)
    table.deal("T 9 !stand")
    table.refused("round-open", "shoes")
    table.refused("round-open", "rounds", placing({1: 10}))
    table.refused("round-open", "counts", table.counted(100), by=table.supervisor)
    table.refused("round-open", "shift/close", by=table.supervisor)
    table.play("8 ?? stand T")
