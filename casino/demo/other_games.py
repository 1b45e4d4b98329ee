"""The demo's tables for two other games: one with free stakes, and one with the Spanish deck."""

from datetime import date, datetime, timedelta

from casino.demo.history import PastTable
from casino.demo.keys import FREE, SPANISH
from tables.admin import pay_table_library
from tables.blackjack.presets import preset
from tables.floor.house import saving
from tables.models import House, RuleSet

TABLES = {FREE: {"seats": 11, "side_bet_min": 1_00, "side_bet_max": 25_00}, SPANISH: {}}
_SIDE_BET = "twenty"


def rules(code: str, now: datetime) -> RuleSet:
    """Return a table's rule set, which is published if the house does not have it yet."""
    name, changes = "spanish-deck", {}
    if code == FREE:
        entry = pay_table_library.side_bets()[_SIDE_BET]
        bet = {"cards": entry["cards"], "lines": entry["lines"]}
        name, changes = "free-stakes", {"own_side_bets": {_SIDE_BET: bet}}
    wanted = preset(name, overrides=changes)
    had = RuleSet.objects.filter(name=name, data=wanted.as_data()).first()
    return had or saving.publish_rules(name, wanted, None, now)


def last_night(table: PastTable, today: date) -> None:
    """Deal a short shift, so that a report shows a side bet of the house's own."""
    table.clock = House.current().start_of(today - timedelta(1)) + timedelta(hours=14)
    table.open_shift()
    table.work(rounds_each=4, idle=timedelta(minutes=10))
    table.drop(table.close_shift())
