"""Reviews that end in a loss and an incident, and payments on a dispute that are taken back."""


def a_loss_and_an_incident(house, table):
    """For a table with no open shift. It leaves it so."""
    shift, auditor = table.begin(**table.counted(10_000)), house.caller("auditor")
    round = table.round("T 9 K ?? stand T")
    table.accept("rulings", {"ruling": "mispay", "seat": 1, "amount": "2100"} | table.approved())
    table.round("T 9 K ?? stand T")
    table.accept("rulings", {"ruling": "mispay", "seat": 1, "amount": "600"} | table.approved())
    _taken_back(house, table, round)
    table.close_shift(**table.counted(7_300))
    items = auditor.get(f"shifts/{shift}/reviews/").json()["items"]
    for item, loss in zip(items, ({"loss": "2000"}, {}), strict=True):
        step = {"shift": shift, "event": item["event"], "step": "not-accepted"}
        table.accept("reviews", step | loss | {"reason": "The video shows no error"}, by=auditor)


def _taken_back(house, table, round):
    claim = {"round": round, "seat": 1, "amount": "20", "claim": "A chip fell", "settle": True}
    number = table.accept("disputes", claim, by=table.supervisor)["dispute"]
    page = f"/admin/audit/dispute/{number}/change/"
    for how in ("returned", "unpaid"):
        taken = {"amount": "10", "how": how, "reason": "The chip was found"}
        house.submit("auditor", page, "#take-back", **taken, **house.credentials("cashier"))
