"""A small house for tests, set up the way the admin does it."""

from copy import deepcopy
from datetime import time

import httpx

from casino.wsgi import application
from tables.blackjack.presets import preset
from tables.floor.house import saving
from tables.floor.house.descriptions import SystemTokenSaved
from tables.models import Device, House, Role, RuleSet, Staff, StaffToken, SystemToken, Table
from tests.pit import Caller, Dealing

PIN = "2468"
PASSWORD = "correct horse battery"
# Bonuses and a side bet of the house's own, whose names are its users' text.
OWN_GAME = {
    "bonuses": [
        {"name": "<i>sevens</i>", "ranks": "7 7 7", "plays_on": True, "pays": 1},
        {"name": "five", "cards_from": 5, "pays": 1},
    ],
    "own_side_bets": {
        "twenty": {"cards": "seat", "lines": [{"name": "any", "total": [20], "pays": 4}]}
    },
}
EVERY_BET = {"bettors_per_seat": 3, "tip_bets": True, "side_bets": ["pairs", "poker", "over-under"]}


def in_process():
    return httpx.Client(transport=httpx.WSGITransport(application), base_url="http://pit.test")


class ExampleHouse:
    def __init__(self, currency="EUR", decimals=2, time_zone="Europe/Stockholm"):
        self.row = House(name="Test house", currency=currency, decimals=decimals)
        self.row.time_zone, self.row.day_starts = time_zone, time(6)
        saving.found_house(self.row)
        self.http = in_process()
        self.staff, self.callers = {}, {}
        for role in Role.values:
            self.hire(role, role)

    def copy(self):
        return deepcopy(self, {id(self.http): in_process()})

    def hire(self, username, *roles, name=None, number=None):
        number = number or str(101 + len(self.staff))
        staff = Staff(username=username, name=name or username.title(), number=number)
        staff.roles = list(roles)
        staff.set_password(PASSWORD)
        staff.set_pin(PIN)
        saving.save_staff(staff, None)
        holder = StaffToken(staff=staff, name="Test")
        self.callers[username] = Caller(self.http, holder.new_token())
        saving.save_staff_token(holder, None)
        self.staff[username] = staff
        return staff

    def add_system(self, name="Warehouse"):
        holder = SystemToken(name=name)
        caller = Caller(self.http, holder.new_token())
        saving.save_row(SystemTokenSaved, holder, None)
        return caller

    def credentials(self, username):
        return {"number": self.staff[username].number, "pin": PIN}

    def approval(self, reason="A slip"):
        return {"approval": self.credentials("supervisor"), "reason": reason}

    def add_table(self, code="BJ1", rules="las-vegas", overrides=None, **options):
        decimals = self.row.decimals
        if overrides:
            rule_set = saving.publish_rules(code, preset(rules, decimals, overrides), None)
        else:
            rule_set = RuleSet.newest().get(name=rules)
        limits = {"min_bet": 5 * 10**decimals, "max_bet": 5000 * 10**decimals}
        saving.save_table(Table(code=code, rules=rule_set, **limits | options), None)
        return self.add_device(code)

    def add_device(self, code, **options):
        device = Device(table_id=code, name="Test device", **options)
        token = device.new_token()
        saving.save_device(device, None)
        return Dealing(self.http, token, code, self.callers["supervisor"])

    def ready_table(self, *args, **kwargs):
        table = self.add_table(*args, **kwargs)
        table.open_shift()
        table.accept("dealer/sign-in", self.credentials("dealer"))
        table.accept("shoes")
        return table
