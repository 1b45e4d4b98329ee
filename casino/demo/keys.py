"""`demo.json`: where the demo is, and the secrets that open it."""

import json
from typing import NotRequired, TypedDict, cast

from click import ClickException

from casino.home import Home
from tables.files.atomic import write_whole

FREE, SPANISH = "FREE", "SPANISH"  # the two of the other tables that deal other games


class TableKeys(TypedDict):
    table: str
    rules: str | None  # a counted table has none
    token: str
    reader: NotRequired[str]  # its reader's token


class StaffKeys(TypedDict):
    username: str
    role: str
    password: str
    token: str
    number: str
    pin: str


class SystemKeys(TypedDict):
    name: str
    token: str


class DemoKeys(TypedDict):
    url: str
    database_url: str
    tables: list[TableKeys]
    simulated_tables: list[TableKeys]
    staff: list[StaffKeys]
    other_tables: NotRequired[list[TableKeys]]  # such as a reader's, and a counted one
    systems: NotRequired[list[SystemKeys]]  # read-only tokens


def read(home: Home) -> DemoKeys | None:
    try:
        return cast(DemoKeys, json.loads(home.demo_file.read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise ClickException(f"Cannot read {home.demo_file}: {error}") from None


def write(home: Home, demo: DemoKeys) -> None:
    write_whole(home.demo_file, json.dumps(demo, indent=2) + "\n")


def member(demo: DemoKeys, role: str) -> StaffKeys:
    return next(staff for staff in demo["staff"] if staff["role"] == role)
