import pytest

from casino.demo.players import Call, Players


def test_players_who_take_over_in_the_middle_of_a_round_then_start_a_shoe_of_their_own(table):
    state, players = table.deal("Th 6d"), Players("taking over")
    while state["round"]["status"] == "open":
        state = table.accept(*players.next_call(state))
    assert players.next_call(state) == Call("shoes", {})
    assert players.next_call(table.accept("shoes")).route == "rounds"


@pytest.mark.parametrize("rules", ["free-stakes", "spanish-deck"])
def test_players_deal_the_other_games_with_no_refusal(house, rules):
    table, players = house.ready_table(rules=rules, seats=11), Players(rules)
    state, rounds = table.state(), set()
    while len(rounds) < 6:
        state = table.accept(*players.next_call(state))
        rounds |= {state["round"]["id"]} if state["round"] else set()
    assert players.shoes == 1
