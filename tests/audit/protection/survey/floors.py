"""Small planted floors, and what a survey makes of them."""

from random import Random

from audit.protection.survey.floor import Survey
from benchmarks.habits import Player
from benchmarks.planted import PlantedTable, add_to


def table_with(*players, name="BJ1", seed=0, **options):
    """The first seat is always taken, by someone who bets flat and plays by the book."""
    return PlantedTable(name, [Player(f"{name} flat", 10), *players], Random(seed), **options)


def shoes(table, count, dealer="D1"):
    return [history for _ in range(count) for history in table.shoe(dealer)]


def surveyed(histories):
    survey = Survey()
    add_to(survey, histories)
    return survey


def found(histories):
    return {(each.kind, *each.who.parts.values()) for each in surveyed(histories).findings()}


def one_round(play, bets=None, **parts):
    bets = bets or {"1": "100"}
    placed = {"rules": "las-vegas", "bets": bets, "patrons": dict.fromkeys(bets, "P1")}
    return {"table": "BJ1", "shoe": "1", "dealer": "D1", **placed, "play": play, **parts}
