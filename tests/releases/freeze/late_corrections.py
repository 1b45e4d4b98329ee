"""A box that is split, a merge that is undone, and an excluded card at a seat that is taken."""


def put_right(house, table):
    """It follows the evening with patrons, at the same table."""
    first = table.begin(**table.counted(6_500))
    table.accept("seats", {"seat": 1, "patron": "P-1"})
    table.refused("call-supervisor", "seats", {"seat": 1, "patron": "P-2"})
    second = table.change_shift(**table.counted(6_500))
    table.close_shift(**table.counted(6_500))
    table.accept("drops", {"shifts": [first, second], "cash": "30"}, by=table.cashier)
    house.run_jobs("audit.sweep")
    boxes = [{"shifts": [first], "cash": "10"}, {"shifts": [second], "cash": "20"}]
    split = {"boxes": boxes, "reason": "There were two boxes", **table.witness}
    table.accept("drops/split", split, by=table.cashier)

    for path, body in [
        ("patrons/", {"card": "P-4", "name": "Another regular", "minutes_limit": 90}),
        ("patrons/P-4/merge/", {"into": "P-1", "confirmed": True}),
        ("patrons/P-4/unmerge/", {}),
    ]:
        answer = house.caller("supervisor").post(path, body)
        assert answer.status_code == 201, answer.text
