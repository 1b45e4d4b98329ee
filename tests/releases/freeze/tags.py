"""A shoe whose cards have tags of their own, and the token of a system that only imports."""

from tests.forms import confirmed, submit
from tests.releases.freeze.setting_up import add_table, load_file, row_page
from tests.releases.freeze.table import CODES


def a_card_lies_on_the_reader(house):
    rows = ["uid,card", *(f"{code},{card}" for card, code in CODES.items())]
    load_file(house, "admin", "codes", "Tags.csv", "\n".join(rows))
    admin = house.browser("admin")
    confirmed(admin, submit(admin, row_page(house, "codemap", "Tags"), unique_codes="on"))
    add_table(house, "TAGS", "las-vegas", max_bet="300", cards_from="reader", code_map="Tags")
    table = house.tables["TAGS"]
    table.begin(**table.counted(10_000))
    table.bet({1: 100})
    table.read("Ah Ah 6d Ks 9c")
    table.close_shift(**table.counted(9_850))

    token = {"staff": str(house.staff["compliance"]["id"]), "only_imports": "patrons"}
    house.submit("admin", "/admin/tables/stafftoken/add/", status=200, name="Members", **token)
