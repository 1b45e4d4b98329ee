"""Shifts on days that are past, at tables that keep their own chips and cash."""

from datetime import timedelta

from audit.models import Report, Result
from audit.shifts import signing
from audit.shifts.tasks import sweep
from casino.demo.history import Crew, PastTable
from tables.floor.kinds import Sender
from tables.floor.patrons import markers, register
from tables.models import Device, Patron
from tests.house import EVERY_BET


class Nights:
    def __init__(self, house):
        self.house, self.tables = house, {}
        self.crew = Crew(
            *(house.staff[r].pk for r in ("supervisor", "cashier")), [house.staff["dealer"].pk]
        )
        self.borrower = Patron(card="BORROWER", name="A borrower", credit_limit=10**9)
        register.save(self.borrower, Sender())
        self.wins = {}  # by the shift, from the table's own chips and cash

    def table(self, code, **options):
        if code not in self.tables:
            self.house.add_table(code, overrides=EVERY_BET, **options)
            self.tables[code] = PastTable(code, Device.objects.get(table=code).pk, self.crew, None)
        return self.tables[code]

    def work(self, day, code="BJ1", rounds=4, hour=14, drops=True, extra=0):
        """One shift, from so many hours into the gaming day. Gives its number."""
        table = self.table(code)
        table.clock = self.house.row.start_of(day) + timedelta(hours=hour)
        shift, before = table.open_shift(), table.tray + table.box
        table.sign_in(self.crew.dealers[0])
        table.buy_in(500)
        markers.issue(code, self.borrower, 200_00, table.supervisor, table.clock)
        table.tray -= 200
        table.slip("fill", 1000)
        for _ in range(rounds):
            table.deal_round()
        table.tray += extra
        table.close_shift()
        self.wins[shift] = table.tray + table.box + 200 - 1000 - before
        if drops:
            table.drop(shift)
        return shift

    def sign(self):
        sweep()
        for report in Report.objects.filter(result__is_final=False):
            self._review(report)
        sweep()
        auditor = self.house.staff["auditor"]
        for report in Report.objects.filter(result__in=Result.objects.filter(is_final=False)):
            signing.explain(report, self.house.staff["manager"], "Looked into")
            signing.sign_off(report, auditor)

    def _review(self, report):
        manager = self.house.callers["manager"]
        for item in manager.get(f"shifts/{report.shift}/reviews/").json()["items"]:
            step = {"shift": report.shift, "event": item["event"], "step": "accepted"}
            manager.post(f"tables/{report.table}/reviews/", step)
