"""Setting up the demo house. Whatever is there already is left as it is."""

import secrets
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial

from click import ClickException
from django.db import transaction
from django.utils import timezone

from audit.disputes import steps
from casino.demo import (
    counted_table,
    fortnight,
    keys,
    leaks,
    lone_table,
    office,
    other_games,
    patrons,
    stories,
)
from casino.demo.history import Crew, PastTable
from casino.demo.keys import DemoKeys, StaffKeys, TableKeys
from casino.home import Home
from tables.blackjack.presets import FIRST_FIVE
from tables.floor.house import saving
from tables.floor.play.shoes import ShoeStarted
from tables.models import Device, Game, House, Policy, Role, RuleSet, Staff, StaffToken, Table
from tables.models.table import CardsFrom
from tables.models.tokens import DeviceKind

STAFF = {
    "dealer": (Role.DEALER, "Day dealer"),
    "relief": (Role.DEALER, "Relief dealer"),
    "supervisor": (Role.SUPERVISOR, "Pit supervisor"),
    "cashier": (Role.CASHIER, "Cage cashier"),
    "auditor": (Role.AUDITOR, "House auditor"),
    "manager": (Role.MANAGER, "Casino manager"),
    "admin": (Role.ADMIN, "System admin"),
    "compliance": (Role.COMPLIANCE, "Compliance officer"),
    "surveillance": (Role.SURVEILLANCE, "Surveillance operator"),
}
# Beside the usual five, unless a number of tables is asked for: each one's preset and settings.
OTHER_TABLES = {
    "PUB": (
        FIRST_FIVE.index("swedish-restaurant"),
        {"lone": True, "terminal": True, "cashes_chips": True},
    ),
    "SCHOOL": (FIRST_FIVE.index("classic-peek"), {"training": True}),
}
AGE = timedelta(days=400)
HISTORY = 3, 2, 1  # days ago
# Yesterday's weekday in earlier weeks, which the morning page takes for the usual.
USUAL_DAYS = 15, 8
WAGE = 18_00  # for an open table, an hour
SHORTAGE = 500  # a chip that goes missing from one tray

Past = Callable[[PastTable, date], None]  # deals a table's earlier shifts, given today


@transaction.atomic
def ensure(home: Home, url: str, database_url: str, tables: int | None, simulated: int) -> DemoKeys:
    house = House.objects.first()
    if house and not house.demo:
        raise ClickException(
            f"{home.path} holds a real house, {house.name}. Give the demo another PITBOOK_HOME."
        )
    founded = timezone.now() - AGE
    kept = keys.read(home) if house else None
    if house is None:
        house = House(name="Demo house", currency="EUR", decimals=2, demo=True)
        house.time_zone, house.day_starts = "Europe/Stockholm", time(6)
        saving.found_house(house, founded)
        policy = Policy.objects.get()
        policy.wage = WAGE
        saving.save_policy(policy, None, founded)
    demo = kept or DemoKeys(
        url=url,
        database_url=database_url,
        tables=[],
        simulated_tables=[],
        staff=[_member(n, username, founded) for n, username in enumerate(STAFF, start=101)],
    )
    demo["url"], demo["database_url"] = url, database_url
    if "systems" not in demo:
        demo["systems"] = office.set_up(founded)
    if is_whole := kept is None and tables is None:
        _hire_dealers(founded)
    for n in range(len(demo["tables"]), tables or len(demo["tables"]) or len(FIRST_FIVE)):
        days = (USUAL_DAYS * is_whole + HISTORY) * (n < len(FIRST_FIVE))
        demo["tables"].append(_table(f"BJ{n + 1}", n, founded, partial(_past_shifts, days)))
    if is_whole:
        for code in fortnight.TABLES:
            _evening_table(code, founded)
        demo["other_tables"] = [
            _table(code, preset, founded, None, **settings)
            for code, (preset, settings) in OTHER_TABLES.items()
        ]
    others = demo.setdefault("other_tables", [])
    if not any("reader" in each for each in others):
        preset = FIRST_FIVE.index("classic-peek")
        others.append(_table("RD1", preset, founded, cards_from=CardsFrom.READER))
    if not any(each["table"] == counted_table.CODE for each in others):
        roulette = Game.offered()["Roulette"]
        others.append(_table(counted_table.CODE, None, founded, game=roulette))
    for code, settings in other_games.TABLES.items():
        if not any(each["table"] == code for each in others):
            rules = other_games.rules(code, founded)
            past = other_games.last_night if is_whole and code == keys.FREE else None
            others.append(_table(code, None, founded, past, rules=rules, **settings))
    for n in range(len(demo["simulated_tables"]), simulated):
        demo["simulated_tables"].append(_table(f"SIM{n + 1}", -1 - 4 * n, founded))
    # Before the commit: secrets for a house that never came to be are harmless, lost ones are not.
    keys.write(home, demo)
    return demo


def _member(number: int, username: str, now: datetime) -> StaffKeys:
    role, name = STAFF[username]
    staff = Staff.objects.filter(username=username).first() or Staff(
        username=username, name=name, number=str(number), roles=[role]
    )
    password, pin = secrets.token_hex(6), f"{secrets.randbelow(10**4):04}"
    staff.set_password(password)
    staff.set_pin(pin)
    saving.save_staff(staff, None, now)
    holder = StaffToken(staff=staff, name="Demo token")
    token = holder.new_token()
    saving.save_staff_token(holder, None, now)
    return StaffKeys(
        username=username,
        role=role.value,
        password=password,
        token=token,
        number=staff.number or "",
        pin=pin,
    )


def _hire_dealers(now: datetime) -> None:
    """Give each table but the first a dealer of its own, who has the day dealer's PIN."""
    pin = Staff.objects.get(username="dealer").pin
    codes = [f"BJ{n + 1}" for n in range(1, len(FIRST_FIVE))]
    codes += [*OTHER_TABLES, "RD1", counted_table.CODE, *fortnight.TABLES, "SIM1", "SIM2"]
    codes += other_games.TABLES
    for number, code in enumerate(codes, start=201):
        own = Staff(username=f"dealer-{code.lower()}", name=f"{code} dealer", number=str(number))
        own.roles, own.pin = [Role.DEALER], pin
        own.set_unusable_password()
        saving.save_staff(own, None, now)


def _evening_table(code: str, founded: datetime) -> None:
    rules = RuleSet.objects.get(name="las-vegas", version=1)
    table = Table(code=code, rules=rules, min_bet=5_00, max_bet=500_00, camera=f"CAM-{code}")
    saving.save_table(table, None, founded)
    _pair(Device(table=table, name="Demo tablet"), founded)


def _table(
    code: str,
    preset: int | None,
    founded: datetime,
    past: Past | None = None,
    **settings: object,
) -> TableKeys:
    table = Table.objects.filter(code=code).first()
    is_new = table is None
    if table is None:
        table = Table(code=code, min_bet=5_00, max_bet=5000_00, **settings)
        if preset is not None:
            table.rules = RuleSet.objects.get(name=FIRST_FIVE[preset % len(FIRST_FIVE)], version=1)
        table.camera = f"CAM-{code}"
        if table.lone:
            lone_table.place(table, founded)
        saving.save_table(table, None, founded)
    tablet = Device(table=table, name="Demo tablet")
    rules = table.rules.name if table.rules else None
    made = TableKeys(table=code, rules=rules, token=_pair(tablet, founded))
    if table.cards_from == CardsFrom.READER:
        reader = Device(table=table, name="Demo reader", kind=DeviceKind.READER)
        made["reader"] = _pair(reader, founded)
    if is_new:
        _open(code, tablet, past)
    return made


def _pair(device: Device, now: datetime) -> str:
    token = device.new_token()
    saving.save_device(device, None, now)
    return token


def _open(code: str, device: Device, past: Past | None) -> None:
    house, now = House.current(), timezone.now()
    table = PastTable(code, device.pk, Crew.of(code), now)
    if past:
        past(table, house.gaming_day(now))
    if device.table.lone:
        lone_table.earlier_months(table, house.gaming_day(now))
        lone_table.last_night(table, house.gaming_day(now))
    if device.table.game:
        counted_table.last_nights(table, house.gaming_day(now))
    table.clock = now - timedelta(seconds=10)
    table.open_shift()
    table.sign_in(table.crew.dealers[0])
    if device.table.rules:
        table.enter(ShoeStarted(), table.device)


def _past_shifts(days: Sequence[int], table: PastTable, today: date) -> None:
    for days_ago in days:
        start = House.current().start_of(today - timedelta(days_ago))
        table.clock = start + timedelta(hours=10, minutes=7 * (table.device.device or 0))
        _past_shift(table, days_ago)


def _past_shift(table: PastTable, days_ago: int) -> None:
    table.open_shift()
    patrons.arrive(table, days_ago)
    table.work(rounds_each=6, idle=timedelta(minutes=20))
    leaks.plant(table, days_ago)
    if days_ago == 1:
        stories.last_night(table)
    if (table.table, days_ago) == ("BJ3", 1):
        claim = "The player says that they insured, and that the insurance was not paid."
        supervisor, round = Staff.objects.get(pk=table.crew.supervisor), table.deal_with_a_mistake()
        steps.open_dispute(supervisor, round, 3, 100_00, claim, now=table.clock)
    if (table.table, days_ago) == ("BJ5", 1):
        table.deal_with_a_raised_bet()
    if (table.table, days_ago) == ("BJ2", 2):
        table.tray -= SHORTAGE
    shift = table.close_shift()
    table.clock += timedelta(hours=3)
    table.drop(shift)
