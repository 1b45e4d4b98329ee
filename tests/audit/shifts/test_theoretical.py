"""The theoretical win in the reports, and what the choices in a round were worth."""

from decimal import Decimal

from audit.shifts.tasks import sweep
from tables.blackjack.presets import preset
from tables.edges import store
from tables.odds.side_bets import house_edge
from tests.forms import soup
from tests.house import EVERY_BET, OWN_GAME


def test_it_is_each_first_bet_times_the_edge_that_it_was_dealt_under(house, office):
    table = house.ready_table("BJ1", overrides=EVERY_BET)
    bets = {1: 1000, "1/behind-1": 500, "1/tip": 100, "1/over-13": 200}
    table.deal("5 9 6 ?? double T T", bets)
    table.deal("T 9", {1: 5000})
    table.accept("rulings", {"ruling": "void"} | house.approval())
    shift = table.close_shift()
    sweep()
    rules = preset("las-vegas", overrides=EVERY_BET)
    expected = 1500 * store.of(rules) + 200 * house_edge(rules.sides["over-13"], rules)
    report = house.callers["manager"].get(f"shifts/{shift}/report/").json()
    assert report["theoretical_win"] == f"{expected:.2f}"
    above = Decimal(report["hand_win"]) - Decimal(report["theoretical_win"])
    for path in (f"shifts/{shift}/report/", "reports/pit/"):
        text = house.callers["manager"].get(path, params={"format": "csv"}).text
        assert f"{expected:.2f}" in text
        assert f"{above:.2f}" in text


def test_each_side_bet_has_its_handle_win_and_theoretical_win(house):
    game = {"own_side_bets": OWN_GAME["own_side_bets"], "side_bets": ["over-under"]}
    table = house.ready_table("BJ1", overrides=game)
    table.deal("K 7 Q ?? stand T", {1: 100, "1/twenty": 10, "1/under-13": 20})
    table.deal("K 7 9 ?? stand T", {1: 100, "1/twenty": 90})
    shift = table.close_shift()
    sweep()
    # Of the 48,516 ways to deal two cards from six decks, 4,560 + 576 make 20.
    expected = f"{100 * (1 - 5 * 5136 / 48516):.2f}"
    report = house.callers["manager"].get(f"shifts/{shift}/report/").json()
    own, built_in = report["by_side_bet"]
    assert [*own.values()] == ["twenty", "100.00", "50.00", expected]
    assert [*built_in.values()][:3] == ["under-13", "20.00", "20.00"]
    for path in (f"shifts/{shift}/report/", "reports/pit/"):
        text = house.callers["manager"].get(path, params={"format": "csv"}).text
        assert f'"twenty",100.00,50.00,{expected}' in text
        assert '"Under 13",20.00,20.00,2.01' in text
    period = house.callers["manager"].get("reports/pit/", params={"format": "json"}).json()
    assert ["twenty", "100.00", "50.00", expected] in [
        [*row.values()] for row in period["sections"]["side_bets"]["rows"]
    ]


def rows(page):
    return [
        [cell.text.strip() for cell in row.select("th, td")]
        for row in soup(page).select("#choices tbody tr")
    ]


def test_an_auditor_sees_what_each_choice_cost_and_the_floor_does_not(table, office):
    path = (
        f"/admin/audit/round/{table.deal('T T 6 ?? no-blackjack')['round']['id']}/change/?choices=1"
    )
    assert rows(office("auditor").get(path)) == []
    table.play("stand 9")
    [[seat, hand, up, chosen, values, cost]] = rows(office("auditor").get(path))
    assert (seat, hand.split(), up, chosen, cost) == ("1", ["10", "6"], "10", "Stand", "4.10")
    assert values == "Surrender -50.00; Hit -53.47; Stand -54.10; Double -106.94"
    assert "choice was worth" not in office("supervisor").get(path).text


def test_insurance_a_split_and_a_double_for_less_are_all_valued(table, office):
    play = "8 A 8 ?? insure:1=20 close-insurance no-blackjack split 3 double=50 9 T 2 stand 7"
    path = f"/admin/audit/round/{table.deal(play)['round']['id']}/change/?choices=1"
    found = rows(office("manager").get(path))
    assert [row[3] for row in found] == ["Insurance", "Split", "Double", "Hit", "Stand"]
    assert found[0][5] == f"{20 * (1 - 3 * 96 / 309):.2f}"
    assert float(found[2][5]) > 0 == float(found[4][5])
