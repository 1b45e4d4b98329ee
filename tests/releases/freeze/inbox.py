"""The inbox: its set-up, a dealer's calls, a watched patron, and what is done about an item."""


def a_watched_evening(house, table):
    def post(who, path, **body):
        answer = house.caller(who).post(path, body)
        assert answer.status_code == 201, answer.text

    house.submit("manager", "/admin/audit/inboxthresholds/add/", table_loss="2500")
    page = "/admin/audit/channel/add/"
    manager = house.staff["manager"]["id"]
    house.submit("admin", page, staff=manager, new_address="pit@example.com", is_active=None)
    post("manager", "patrons/P-1/notes/", note="Asked about the limits.")
    post("manager", "patrons/P-1/watch/", watched=True, instruction="Flat bet only")
    [finding] = house.caller("surveillance").get("findings/?status=open").json()["results"]
    post("surveillance", f"findings/{finding['id']}/pass/", note="Change the cards.")
    table.accept("help", {"tapped": "2026-01-01T00:00:00Z"})
    table.accept("help", {"withdrawn": True})
    table.accept("incidents", {"incident": "age-refusal"})
    house.run_jobs("audit.follow", "audit.inbox")
    [item] = house.caller("manager").get("inbox/?kind=incident").json()["results"]
    post("manager", f"inbox/{item['id']}/assign/", owner=house.staff["supervisor"]["id"])
    post("supervisor", f"inbox/{item['id']}/notes/", note="They left quietly.")
    post("supervisor", f"inbox/{item['id']}/acknowledge/")
