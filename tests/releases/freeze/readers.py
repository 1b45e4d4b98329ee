"""Cards that a reader gives, and what becomes of those that the table did not want."""

from tests.pit import placing
from tests.releases.freeze.table import CODES


def cards_and_strays(table):
    table.read("2c cut", status=409)  # with no shift, these are refused and not held
    table.begin(**table.counted(10_000))
    _kept_for_the_next_round(table)
    _by_order(table)
    _typed_and_named(table)
    _unreadable_and_late(table)
    _accepted(table)
    _burned(table)
    table.close_shift(**table.counted(9_500))


def _fate(table, fate, **more):
    table.accept("strays", {"fate": fate, **more})


def _by_name(table, card, status=201):
    """Some readers know their cards, and send no code."""
    assert table.send("cards", {"card": card}, by=table.reader).status_code == status


def _kept_for_the_next_round(table):
    """This is the shoe's first round, so its carry holds the kept cards and the cut."""
    table.read("cut")
    table.keyed("stray", "cards", {"code": CODES["Ah"]}, by=table.reader, status=409)
    _by_name(table, "6d", status=409)
    table.refused("table-held", "rounds", placing({1: 100}))
    table.refused("table-held", "shift/close", by=table.supervisor)
    table.refused("no-round", "strays", {"fate": "deal"})
    _fate(table, "keep")
    table.bet({1: 100})
    table.play("!5h")
    _fate(table, "deal")
    _fate(table, "deal")
    table.refused("no-stray", "strays", {"fate": "deal", "stray": 1})
    table.keyed("read", "cards", {"code": CODES["Ks"]}, by=table.reader)
    table.read("9c")


def _typed_and_named(table):
    table.deal("Th cut")
    table.stray("Th")
    _fate(table, "typed")
    for card in ("9d", "cut", "8s", "Tc"):
        _by_name(table, card)
    table.play("!undo +replace@2=8d stand")


def _unreadable_and_late(table):
    table.bet({1: 100})
    table.stray("smudge")
    table.refused("unreadable", "strays", {"fate": "deal"})
    _fate(table, "deal", card="9h")
    table.read("7d")
    table.stray("smudge 7d smudge")
    table.refused("approval-needed", "strays", {"fate": "misread"})
    _fate(table, "misread", **table.approved("Dust on the reader"))
    _fate(table, "misread", **table.approved("Read twice"))
    _fate(table, "burn", **table.approved("Nobody saw it"))
    table.read("5c")
    table.stray("smudge")
    _fate(table, "deal", card="??")
    waited = {"Pitbook-Waited": "90"}
    path = f"tables/{table.code}/cards/"
    late = table.reader.request("POST", path, waited, json={"code": CODES["4h"]}).json()
    _fate(table, "deal", stray=late["strays"][0]["id"])
    table.play("stand")
    table.stray("Kd smudge")  # the hole card has to come first
    table.by_call("strays", {"fate": "burn"})
    _fate(table, "burn", card="3s", **table.approved("Exposed"))
    table.play("Td")


def _accepted(table):
    table.bet({1: 100})
    table.stray("smudge")
    _fate(table, "accept", card="Jh", **table.approved())
    table.read("Ad 9s")
    table.play("?? close-insurance no-blackjack stand")
    table.stray("Kc")
    _fate(table, "accept", **table.approved("The peek was wrong"))


def _by_order(table):
    """A Stand comes late, after the reader's next card. Then a typed card's twin comes late."""
    table.accept("rounds", placing({1: 50, 2: 50}) | {"confirms_hits": True})
    table.read("Tc 4d 7h 8c 6s Jd 2h")
    table.accept("actions", {"action": "stand", "ahead": True})
    _fate(table, "deal")
    table.refused("read-already", "cards", {"card": "2"})
    table.play("6 replace@9=7")
    table.stray("7s")
    _fate(table, "typed", count=1)
    table.play("+insert@10=A")
    table.stray("Ah")
    _fate(table, "typed")
    table.play("stand")


def _burned(table):
    table.change("manager", burns="on")
    table.accept("shoes")
    table.stray("2d")  # it could be the hole card that was typed
    _fate(table, "deal")
    table.accept("shoes")
    _by_name(table, "3d")
    table.accept("shoes")
    table.play("4d")
    table.stray("4d")
    _fate(table, "typed")
    table.accept("shoes")
    table.stray("smudge")
    _fate(table, "deal", card="5d")
    table.bet({1: 25})
    table.read("Qh 6s 7c Js")
    table.play("stand")
    table.read("8c")
