"""A shift at a table that saves taps, with late cards, late mending and acts to review."""

from tests.releases.freeze.table import CODES

THREE_SEATS = {1: 10, 2: 25, 3: 5}


def a_messy_shift(house, table):
    shift = table.begin(**table.counted(10_000))
    table.round("T 9 K ?? T undo 8")  # no stand is tapped, and the dealer undoes alone
    table.round("J 5 9 7 6 6 4 ?? 4 stand 9 5 Q +redeal@9=5", THREE_SEATS)
    table.play("^void")
    _corrected_after_the_deal(table)
    _late_cards(table)
    relief = house.credentials("relief-dealer") | {"pin": "0000", "offline": True}
    table.accept("dealer/sign-in", relief)
    table.round("T 6 K !bet:1=2000 +bet:1=2000 ?? T 9")
    table.close_shift(**table.counted(8_000))
    _reviewed(house, table, shift)


def _corrected_after_the_deal(table):
    last = table.round("Q 9 8 ?? J")
    table.bet({1: 100})
    fix = {"correction": "replace", "position": 3, "entry": "T", "round": last}
    table.accept("corrections", fix | table.approved())
    table.accept("undo", {"round": last} | table.approved())  # it opens again
    table.play("9")


def _late_cards(table):
    table.round("Ah 9d Ks ??")
    table.bet({1: 100})
    for card in ("Ah", "9d", "Ks"):
        path, waited = f"tables/{table.code}/cards/", {"Pitbook-Waited": "60"}
        table.reader.request("POST", path, waited, json={"code": CODES[card]})
    table.accept("strays", {"fate": "typed"})
    table.stray("Th")  # it could be the hole card, which the reader never sent
    table.accept("strays", {"fate": "deal"})
    table.read("7d 9s")
    table.play("?? stand")
    table.stray("Kd")
    table.accept("strays", {"fate": "hole"})


def _reviewed(house, table, shift):
    """The last act is left waiting."""
    auditor = house.caller("auditor")
    first, *others, _last = auditor.get(f"shifts/{shift}/reviews/").json()["items"]
    act = {"shift": shift, "event": first["event"]}
    table.accept("reviews", act | {"step": "queried", "reason": "Why?"}, by=auditor)
    explanation = {"step": "explained", "reason": "The video shows an eight"}
    table.accept("reviews", act | explanation, by=table.supervisor)
    for each in (first, *others):
        table.accept("reviews", act | {"event": each["event"], "step": "accepted"}, by=auditor)
