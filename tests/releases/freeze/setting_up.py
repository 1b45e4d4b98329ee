"""Founding the house, and giving it staff, rules, tables and devices."""

import re

from tests.forms import filled_in, option, soup
from tests.releases.freeze import internals
from tests.releases.freeze.table import CODES, Table

PASSWORD = "correct horse battery"
STAFF = {
    "admin": ["admin"],
    "manager": ["manager"],
    "auditor": ["auditor"],
    "night-auditor": ["auditor"],
    "supervisor": ["supervisor"],
    "cashier": ["cashier"],
    "dealer": ["dealer"],
    "relief-dealer": ["dealer"],
    "dealing-supervisor": ["dealer", "supervisor"],
    "trainee": ["dealer"],
    "compliance": ["compliance"],
    "surveillance": ["surveillance"],
}
EVERY_BET = """
name = "every-bet"
preset = "las-vegas"
bettors_per_seat = 3
tip_bets = true
side_bets = ["pairs", "poker", "over-under"]
"""
OWN_LIMITS = {
    "tip_min": "1",
    "tip_max": "5",
    "pairs_min": "1",
    "pairs_max": "25",
    "poker_min": "1",
    "poker_max": "25",
    "over_under_min": "2",
    "over_under_max": "50",
}


def found(house):
    internals.found_house("founder", PASSWORD)
    house.staff["founder"] = {"id": 1, "roles": ["admin", "manager"], "password": PASSWORD}
    for number, (username, roles) in enumerate(STAFF.items(), 101):
        hire(house, username, roles, number)

    import_rules(house, EVERY_BET)
    load_codes(house, CODES)

    add_table(house, "BJ1", "las-vegas", lowest_min_bet="2", highest_max_bet="10000")
    add_table(house, "BJ2", "classic-peek", seats="5")
    add_table(house, "BJ3", "swedish-casino", continuous="on")
    add_table(house, "BJ4", "swedish-restaurant", burns="on", approve_corrections="on")
    add_table(house, "BJ5", "hungarian", cards_from="scanner", code_map="Shoe")
    extras = {"cards_from": "suits", "max_bet": "500", "max_is_for_seat": "on", **OWN_LIMITS}
    add_table(house, "BJ6", "every-bet", **extras)
    add_table(house, "BJ7", "las-vegas", cards_from="reader", code_map="Shoe")
    add_table(house, "BJ8", "las-vegas")
    add_table(house, "BJ10", "las-vegas")
    add_table(house, "BJ11", "las-vegas", camera="Dome 11")
    add_table(house, "BJ12", "las-vegas")
    quick = {"quick_undo": "on", "implied_stands": "on"}
    add_table(house, "BJ9", "classic-peek", cards_from="reader", code_map="Shoe", **quick)
    add_table(house, "SCHOOL", "classic-peek", training="on")


def import_rules(house, text):
    file = {"file": ("rules.toml", text.encode())}
    editor = house.submit("manager", "/admin/tables/ruleset/import/", files=file)
    house.submit("manager", editor.headers["Location"])


def row_page(house, model, label):
    """The change page of the first row in an admin's list that has this label."""
    links = soup(house.page("founder", f"/admin/tables/{model}/")).select("#result_list th a")
    return next(link["href"] for link in links if link.text == label)


def hire(house, username, roles, number):
    name, pin = username.replace("-", " ").capitalize(), f"7{number}"
    password = None if roles == ["dealer"] else PASSWORD
    person = {"name": name, "username": username, "number": str(number), "roles": roles}
    house.submit(
        "founder", "/admin/tables/staff/add/", **person, new_pin=pin, new_password=password
    )
    id = int(re.search(r"\d+", row_page(house, "staff", name))[0])
    secrets = {"pin": pin, "password": password, "token": add_token(house, id, name)}
    house.staff[username] = {"id": id, "roles": roles, "number": str(number), **secrets}


def add_token(house, staff, name):
    new = {"staff": str(staff), "name": name}
    page = house.submit("founder", "/admin/tables/stafftoken/add/", status=200, **new)
    return soup(page).select_one("#token").text


def load_file(house, username, kind, name, text):
    file = {"file": (name, text.encode())}
    preview = house.submit(username, f"/imports/{kind}/", "#upload", status=200, files=file)
    house.post(username, f"/imports/{kind}/", filled_in(preview, "#load"))


def load_codes(house, codes):
    rows = ["code,card", *(f"{code},{card}" for card, code in codes.items())]
    load_file(house, "admin", "codes", "Shoe.csv", "\n".join(rows))


def add_table(house, code, rules, code_map=None, **fields):
    url = "/admin/tables/table/add/"
    page = house.page("admin", url)
    fields = {
        "rules": option(page, "rules", f"{rules} v1"),
        "min_bet": "5",
        "max_bet": "5000",
    } | fields
    if code_map:
        fields["code_map"] = option(page, "code_map", code_map)
    house.submit("admin", url, code=code, **fields)
    table = house.tables[code] = Table(house, code, add_device(house, code, "tablet"))
    if fields.get("cards_from") == "reader":
        table.reader = Table(house, code, add_device(house, code, "reader"))


def add_device(house, table, kind, name=None):
    """Add a device and give its token. A tablet gets one by pairing."""
    new = {"table": table, "kind": kind, "name": name or f"{table} {kind}"}
    page = soup(house.submit("admin", "/admin/tables/device/add/", status=200, **new))
    token = page.select_one("#token").text
    if kind == "tablet":
        code = page.select_one("#code").text
        token = house.http.post("/api/v1/pairing/", json={"code": code}).json()["token"]
    house.devices.append(new | {"token": token, "revoked": False})
    return token
