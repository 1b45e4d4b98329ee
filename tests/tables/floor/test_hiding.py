"""A hole card that a device read stays secret while it lies face down."""

import logging

from audit.core import indexing

HOLE = "Qc"


def everything_shown(table, office):
    indexing.catch_up()
    round = table.state()["round"]["id"]
    pages = ["/admin/audit/round/", f"/admin/audit/round/{round}/change/"]
    shown = [office("auditor").get(page) for page in pages]
    assert [page.status_code for page in shown] == [200, 200]
    texts = [page.text.split('id="content"')[1] for page in shown]
    return "\n".join([table.get("tables/BJ1/").text, *texts])


def test_it_shows_nowhere_until_it_is_turned(table, office, caplog):
    caplog.set_level(logging.DEBUG)
    table.bet({1: 100})
    table.play("Th 6d 9s")
    answers = [table.send("cards", {"card": HOLE}), table.send("actions", {"action": "split"})]
    assert [answer.status_code for answer in answers] == [201, 409]
    assert HOLE not in "".join(answer.text for answer in answers) + caplog.text
    assert HOLE not in everything_shown(table, office)
    table.play("stand")
    assert HOLE in everything_shown(table, office)


def test_a_refused_attempt_at_it_is_hidden_too(table, office):
    table.deal(f"Th Ad 9s 5c !{HOLE}")
    assert HOLE not in everything_shown(table, office)


def test_the_state_is_the_same_whether_or_not_the_dealer_has_blackjack(house):
    def seen(code, hole):
        state = house.ready_table(code, "hungarian").deal(f"Ah 9c {hole} Ks 8c Td", {1: 10, 2: 10})
        return state["round"] | {"id": None}, state["next"]

    assert seen("A", "As") == seen("B", "5s")


def test_the_admin_cannot_be_asked_about_what_it_does_not_show(office):
    assert office("auditor").get("/admin/tables/staff/?password__startswith=m").status_code == 400
