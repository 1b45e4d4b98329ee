"""A roulette table that is counted and not dealt, a rating by estimate, and its own accounts."""

from audit.models import Bookkeeping
from audit.months.events import BookkeepingSaved
from tables.floor.house import saving
from tables.models import Device, Venue
from tests.releases.freeze.table import Table


def an_evening(house):
    venue = Venue(name="Station", rent=300_00, minimum_share=50_00)
    saving.save_venue(venue, None)
    limits = {"min_bet": "5", "max_bet": "300", "venue": venue.pk, "seats": "9"}
    house.submit("admin", "/admin/tables/table/add/", code="AR1", game="Roulette", **limits)
    house.submit("manager", "/admin/tables/game/Roulette/change/", rounds_an_hour="38")
    account = {"game": "Roulette", "number": "3020", "cost_centre": "WHEEL"}
    house.submit("manager", "/admin/audit/revenueaccount/add/", **account)
    settings = Bookkeeping.current()
    settings.taxes_each_venue = True
    saving.save_row(BookkeepingSaved, settings, None)
    tablet = Device(table_id="AR1", name="Tablet")
    table = Table(house, "AR1", tablet.new_token())
    saving.save_device(tablet, None)
    shift = table.open_shift(**table.counted(30_000))
    sat = table.accept("seats", {"seat": 9, "guest": "Green scarf"})["seq"]
    table.accept("buy-ins", {"amount": "500", "seat": 9}, by=table.supervisor)
    rating = {"seat": 9, "average_bet": "25", "whole_visit": True}
    table.accept("ratings", rating, by=table.supervisor)
    table.refused("not-dealt-here", "shoes")
    table.accept("counts", table.counted(29_600), by=table.supervisor)
    table.close_shift(**table.counted(29_700))
    table.accept("ratings", {"visit": f"AR1-{sat}", "average_bet": "30"}, by=table.supervisor)
    table.accept("drops", {"shifts": [shift], "cash": "500"}, by=table.cashier)
