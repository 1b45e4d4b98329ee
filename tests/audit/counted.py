"""Counted tables, worked through the API."""

from copy import copy

from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Game, RuleSet, Table
from tests.audit.books import Books


class CountedBooks(Books):
    def begin(self, opener):
        self.shift = self.count("shift/open", opener)["shift"]["id"]
        self.table.accept("dealer/sign-in", self.house.credentials("dealer"))
        return self

    def report(self, shift=None):
        sweep()
        return self.house.callers["manager"].get(f"shifts/{shift or self.shift}/report/").json()


def counted_table(house, code="AR1", game="Roulette", **options):
    limits = {"min_bet": 5_00, "max_bet": 5000_00}
    saving.save_table(Table(code=code, game=Game.offered()[game], **limits | options), None)
    return CountedBooks(house, house.add_device(code))


def change_kind(code, game=None):
    table = copy(Table.objects.get(pk=code))
    table.game = Game.offered()[game] if game else None
    table.rules = None if game else RuleSet.newest().get(name="las-vegas")
    saving.save_table(table, None)
