"""The demo, with more tables. Yesterday is really dealt, and the year before it is copied rows."""

from collections.abc import Callable
from datetime import timedelta
from random import Random
from typing import TYPE_CHECKING, Any

import psycopg
from django.apps import apps
from django.utils import timezone

from benchmarks import past
from casino import startup
from casino.database.cluster import OWNER, RUNTIME, Cluster
from casino.demo import keys
from casino.home import Home

if TYPE_CHECKING:
    from django.db.models import Field

    from casino.demo.history import PastTable

    Column = Field[Any, Any]

SHIFTS, ROUNDS = 3, 6  # in a day; for each of a shift's two dealers
PATRONS, LONG_SHIFT = (
    200,
    20,
)  # for each table of the house: patrons, and rounds in its longest shift
LONG_TABLE, SCHOOL = "BJ6", "SCHOOL"
# For how many days yesterday's rows are copied.
_COPIED = {"Shift": 366, "Result": 366, "KindTotal": 366, "DealerTotal": 366, "Stint": 366}
_COPIED |= {"ShiftUse": 366, "HourUse": 366, "Visit": 92, "Payment": 92, "Round": 31}
_COPIED |= {"InboxItem": 92, "Share": 92}
_BUSY = {"Round": 66, "Share": 9}  # how many more copies one day gets
_SHIFTS_APART = 100_000  # the ids of one day's copies, and those of the next


def build(home: Home, tables: int) -> None:
    with startup.opened(home, create=True, as_owner=True) as database:
        database.prepare()
        from audit.inbox import updating
        from audit.models import Shoe
        from audit.protection import tasks
        from casino.demo import seed
        from tables.floor import book
        from tables.floor.kinds import Sender
        from tables.floor.shifts.working import ChangeShift

        assert database.cluster
        seed.ensure(home, "http://127.0.0.1", database.cluster.url(RUNTIME), 6, 0)
        _add_tables(home, tables)
        past.deal(LONG_TABLE, LONG_SHIFT * tables)
        book.enter_or_raise(LONG_TABLE, ChangeShift(), Sender())
        past.settle()
        tasks.work(60)
        while Shoe.objects.filter(is_due=True).exists():
            tasks.work(60)
        updating.update(timezone.now())


def _add_tables(home: Home, count: int) -> None:
    from casino.demo.history import Crew, PastTable
    from tables.blackjack.presets import FIRST_FIVE
    from tables.floor.house import saving
    from tables.models import Device, Patron, Role, RuleSet, Staff, Table, Venue

    demo, founded = keys.read(home), timezone.now() - timedelta(days=400)
    assert demo
    codes = [f"W{n + 1}" for n in range(count)]
    saving.save_venue(Venue(name="Annexe"), None, founded)
    hired = [
        Staff(username=f"dealer-w{n}", name=f"Dealer {n}", number=f"7{n:04}", roles=[Role.DEALER])
        for n in range(1, 4 * count + 1)
    ]
    saving.save_all_staff(hired, None, founded)
    members = [Patron(card=f"M-{n}", name=f"Member {n}") for n in range(PATRONS * count)]
    patrons = [each.pk for each in Patron.objects.bulk_create(members)]
    for number, code in enumerate([*codes, SCHOOL]):
        rules = RuleSet.objects.get(name=FIRST_FIVE[number % len(FIRST_FIVE)], version=1)
        row = Table(code=code, rules=rules, min_bet=5_00, max_bet=5000_00, training=code == SCHOOL)
        row.cashes_chips = not row.training
        saving.save_table(row, None, founded)
        tablet = Device(table=row, name="Tablet")
        demo["other_tables"].append(
            {"table": code, "rules": rules.name, "token": tablet.new_token()}
        )
        saving.save_device(tablet, None, founded)
        table = PastTable(code, tablet.pk, Crew.of(code), founded)
        if code != SCHOOL:
            _yesterday(table, Random(code).sample(patrons[number::count], 2 * SHIFTS))
        table.clock = timezone.now() - timedelta(minutes=10)
        table.open_shift()
        table.sign_in(table.crew.dealers[0])
        table.deal_round()
    keys.write(home, demo)


def _yesterday(table: "PastTable", patrons: list[int]) -> None:
    from tables.floor.patrons.seats import SeatChanged
    from tables.models import House

    house = House.current()
    start = house.start_of(house.gaming_day(timezone.now()) - timedelta(days=1))
    for number in range(SHIFTS):
        table.clock = start + timedelta(hours=1 + 7 * number)
        table.open_shift()
        table.sign_in(table.crew.dealers[0])
        for seat in 1, 4:
            table.enter(SeatChanged(seat, patrons.pop()), table.device)
            table.buy_in(200, seat=seat)
        table.work(ROUNDS, idle=timedelta(hours=2))
        table.slip("fill", 1000)
        table.drop(table.close_shift())


def add_a_year(home: Home) -> None:
    """Copy yesterday's rows in the search tables to earlier days, as signed and closed.

    The day before yesterday gets so many that a hundred tables would need five million events.
    """
    with psycopg.connect(Cluster(home).url(OWNER), autocommit=True) as database:
        database.execute("SET session_replication_role = replica")  # a copy's links lead nowhere
        for name, days in _COPIED.items():
            database.execute(_copying(name, days, _earlier, _is_past(name)))
        for name, times in _BUSY.items():
            database.execute(_copying(name, times, _later, f"shift / {_SHIFTS_APART} = {400 - 1}"))
        database.execute("VACUUM ANALYZE")


def _copying(model: str, times: int, value: Callable[[str, "Column"], str], where: str) -> str:
    """Return the SQL that copies some rows, with `n` for the number of each copy."""
    table, fields = apps.get_model("audit", model)._meta.db_table, _fields(model)
    return (
        f"INSERT INTO {table} ({', '.join(map(_quoted, fields))}) "
        f"SELECT {', '.join(value(model, field) for field in fields)} "
        f"FROM generate_series({times}, 1, -1) AS n, {table} WHERE {where} ORDER BY n DESC"
    )


def _fields(model: str) -> list["Column"]:
    every = apps.get_model("audit", model)._meta.concrete_fields
    return [field for field in every if "Auto" not in field.get_internal_type()]


def _is_past(model: str) -> str:
    names = {field.column for field in _fields(model)}
    table = next(each for each in ("table", "table_id", "stream") if each in names)
    ours = f"\"{table}\" LIKE 'W%'"
    if "gaming_day" in names:
        yesterday = """(SELECT max(gaming_day) FROM audit_result WHERE "table" = 'W1')"""
        return f"{ours} AND gaming_day = {yesterday}"
    return f"{ours} AND began < now() - interval '1 hour'" if "began" in names else ours


def _later(model: str, field: "Column") -> str:
    """Return the SQL for a column's value in a copy within the same shift."""
    changed = {"id": "id || '+' || n", "began": "began + n * interval '5 minutes'"}
    return changed.get(field.name, _quoted(field))


def _quoted(field: "Column") -> str:
    return f'"{field.column}"'


def _earlier(model: str, field: "Column") -> str:
    """Return the SQL for a column's value in the copy that is `n` days earlier."""
    column, kind = _quoted(field), field.get_internal_type()
    if (model, field.name) == ("InboxItem", "closed"):
        return "opened - n * interval '1 day'"
    if (model, field.name) == ("Payment", "amount"):  # or each day would open a cash case
        return "least(amount, 1000)"
    if kind in ("DateField", "DateTimeField"):
        return f"{column} - n * interval '1 day'"
    if field.name in ("shift", "report") or (model, field.name) == ("Shift", "id"):
        return f"{column} + (400 - n) * {_SHIFTS_APART}"
    if field.name in ("id", "visit", "key"):
        return f"{column} || '-' || n"
    return {"is_final": "true", "maybe_due": "false"}.get(field.name, column)
