"""Keeping a table's books through the API."""

from audit.shifts import reconciling
from audit.shifts.tasks import sweep


class Books:
    def __init__(self, house, table):
        self.house, self.table = house, table
        self.supervisor, self.cashier = house.callers["supervisor"], house.callers["cashier"]
        self.witness = {"witness": house.credentials("dealer")}

    def count(self, route, amount, **more):
        hundreds, ones = divmod(amount, 100)
        body = {"chips": {"100": hundreds, "1": ones}, **self.witness, **more}
        return self.table.accept(route, body, by=self.supervisor)

    def begin(self, opener):
        self.shift = self.count("shift/open", opener)["shift"]["id"]
        self.table.accept("dealer/sign-in", self.house.credentials("dealer"))
        self.table.accept("shoes")
        return self

    def slip(self, type, amount, confirm=True):
        body = {"type": type, "chips": {"100": amount // 100}}
        number = self.table.accept("slips", body, by=self.supervisor)["slip"]["number"]
        if confirm:
            self.table.accept(f"slips/{number}/confirm", by=self.cashier)
        return number

    def buy_in(self, amount, paid_with="cash"):
        return self.table.accept("buy-ins", {"amount": amount, "paid_with": paid_with})["seq"]

    def house_wins(self, amount):
        self.table.deal("T 9 8 ?? stand T", {1: amount})

    def drop(self, cash, *shifts):
        self.table.accept(
            "drops", {"shifts": shifts or [self.shift], "cash": cash}, by=self.cashier
        )

    def figures(self, *names, shift=None):
        sweep()
        figures = reconciling.latest(shift or self.shift).figures
        return [figures[name] for name in names]


def example(house):
    """The worked example of the manager's guide."""
    books = Books(house, house.add_table()).begin(20_000)
    books.slip("fill", 5000)
    books.slip("credit", 2000)
    books.buy_in(7500)
    books.house_wins(1250)
    assert books.count("shift/close", 16_700)["tray"]["variance"].startswith("-50")
    books.drop(7600)
    sweep()
    return books
