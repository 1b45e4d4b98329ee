"""Disputes, one for each way in which a dispute can stand."""

from tests.forms import soup

FILE = b"Camera 4: the player pushes chips forward as the dealer peeks.\n"


def _page(number):
    return f"/admin/audit/dispute/{number}/change/"


def _open(table, round, amount, claim, **more):
    body = {"round": round, "seat": 1, "amount": amount, "claim": claim, **more}
    return _page(table.accept("disputes", body, by=table.supervisor)["dispute"])


def _decide(send, page, decision, owed=""):
    send("auditor", page, "#decide", decision=decision, owed=owed, reason="By the video")


def every_outcome(house, table):
    round = table.round("T A 9 ?? close-insurance K")
    _investigated_and_paid_from_the_cage(house, table, round)

    _open(table, round, "25", "The bet was smaller", settle=True)

    claim = {"round": round, "seat": "1", "amount": "150", "claim": "The hand was not paid"}
    page = house.insist("supervisor", "/admin/audit/dispute/add/", **claim).headers["Location"]
    _decide(house.insist, page, "uphold", "12")
    amended = {"decision": "uphold", "owed": "120", "reason": "A nought was left out"}
    house.insist("auditor", page, "#amend", **amended, **house.credentials("supervisor"))
    house.submit("supervisor", page, "#tray", tray=table.code)

    _decide(house.submit, _open(table, round, "500", "The dealer had no ace"), "reject")

    page = _open(table, round, "40", "A chip was taken")
    house.insist("supervisor", page, "#settle", owed="20", tray=table.code, reason="Goodwill")
    _decide(house.submit, page, "reject")

    _open(table, round, "75", "The cards were dealt too fast", due="2099-12-31")


def _investigated_and_paid_from_the_cage(house, table, round):
    claim = {"round": round, "seat": 1, "amount": "100", "claim": "I insured", "patron": "P-17"}
    claim["supervisor"] = house.credentials("supervisor")
    number = table.keyed("dispute", "disputes", claim)["dispute"]
    page = _page(number)
    house.submit("supervisor", page, "#note", text="The dealer heard nothing.")
    house.submit("auditor", page, "#note", text="Surveillance has the video: 20:15\u201320:17.")
    house.submit("auditor", page, "#file", files={"file": ("camera-4.txt", FILE)})
    link = soup(house.page("auditor", page)).select_one("a[href^='?file']")["href"]
    assert house.page("auditor", page + link).content == FILE
    for supposed in ("seat=1&choice=insure", "seat=1&bet=50", "position=1&card=A"):
        url = f"/admin/audit/round/{round}/change/?{supposed}"
        house.submit("auditor", url, "form:has([name=dispute])", dispute=str(number))
    _decide(house.submit, page, "uphold", "100")
    house.submit("cashier", page, "#cage")
    house.bundled["dispute"] = number
