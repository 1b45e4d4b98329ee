from casino.demo.players import Call, Players


def test_players_who_take_over_in_the_middle_of_a_round_then_start_a_shoe_of_their_own(table):
    state, players = table.deal("Th 6d"), Players("taking over")
    while state["round"]["status"] == "open":
        state = table.accept(*players.next_call(state))
    assert players.next_call(state) == Call("shoes", {})
    assert players.next_call(table.accept("shoes")).route == "rounds"
