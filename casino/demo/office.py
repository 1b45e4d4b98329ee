"""What the demo's finance office and data team have set up. It is no jurisdiction's law."""

from datetime import datetime, timedelta

from django.utils import timezone

from audit.models import Bookkeeping, RevenueAccount
from audit.models.months import ACCOUNTS
from audit.months.events import BookkeepingSaved, RevenueAccountSaved
from casino.demo.keys import SystemKeys
from tables.floor.house import saving
from tables.floor.house.descriptions import SystemTokenSaved
from tables.models import Staff, StaffToken, SystemToken

_BANDS = [("3.5", 50_000_00), ("4.5", 134_000_00), ("6.75", None)]


def set_up(now: datetime) -> list[SystemKeys]:
    if not Bookkeeping.objects.exists():
        numbers = {name: str(1900 + 10 * place) for place, name in enumerate(ACCOUNTS)}
        saving.save_row(BookkeepingSaved, Bookkeeping(tax_bands=_BANDS, **numbers), None, now)
        roulette = RevenueAccount(game="Roulette", number="1961", name="Roulette revenue")
        saving.save_row(RevenueAccountSaved, roulette, None, now)
    relief = Staff.objects.get(username="relief")
    if not relief.licence:
        relief.licence, relief.licence_until = "D-2041", timezone.localdate() + timedelta(days=40)
        saving.save_staff(relief, None, now)
    holder = SystemToken(name="Data warehouse")
    token = holder.new_token()
    saving.save_row(SystemTokenSaved, holder, None, now)
    compliance = Staff.objects.get(username="compliance")
    members = StaffToken(staff=compliance, name="Membership system", only_imports="patrons")
    nightly = SystemKeys(name=members.name, token=members.new_token())
    saving.save_staff_token(members, None, now)
    return [SystemKeys(name=holder.name, token=token), nightly]
