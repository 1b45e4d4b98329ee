"""An evening with patrons: seats, markers, a cash case, an exclusion and an erasure."""

from tables.api.answers import forget_names
from tests.releases.freeze.setting_up import load_file
from tests.releases.freeze.table import chips


def an_evening(house, table):
    def post(who, path, **body):
        answer = house.caller(who).post(path, body)
        assert answer.status_code == 201, answer.text
        return answer.json()

    regulars = "Card,Name\nP-1,First regular\nP-2,Barred regular\nP-3,Former regular\n"
    load_file(house, "manager", "patrons", "patrons.csv", regulars)
    post("manager", "patrons/P-1/", credit_limit="5000")
    post("manager", "patrons/P-2/", exclusion="barred")
    post("manager", "patrons/P-3/erase/")
    table.begin(**table.counted(10_000))
    guest = table.accept("seats", {"seat": 1, "guest": "Red scarf"})["seated"][0]["patron"]
    table.refused("call-supervisor", "seats", {"seat": 2, "patron": "P-2"})
    table.round("T 9 9 8 T ?? stand stand T", {1: 100, 2: 10})
    post("supervisor", f"patrons/{guest}/merge/", into="P-1")
    issued = table.accept("markers", {"patron": "P-1", "amount": "1000"}, by=table.supervisor)
    number = issued["marker"]["number"]
    for paid_with in ("cash", "chips"):
        repaid = {"marker": number, "amount": "200", "paid_with": paid_with}
        table.accept("repayments", repaid, by=table.supervisor)
    post("supervisor", f"markers/{number}/", step="undo", steps=3, reason="Mistap", **table.witness)
    post("supervisor", f"markers/{number}/", step="pass")
    seq = table.accept("buy-ins", {"amount": "2500"})["seq"]
    post("supervisor", "patrons/P-1/buy-ins/", buy_ins=[f"{table.code}-{seq}"])
    post("cashier", "patrons/P-1/cash/", amount="300")
    house.run_jobs("audit.follow", "audit.patrons")
    [case] = house.caller("supervisor").get("patron-alerts/").json()["cases"]
    post("compliance", f"cash-cases/{case['id']}/close/", reference="Report 1")
    table.change_shift(chips=chips(6_590), **table.witness)
    table.accept("shoes")
    table.round("T 9 K ?? stand T")  # after a carry that holds the seats
    table.close_shift()
    forget_names()  # as a minute would, after which every table knows that there are patrons
