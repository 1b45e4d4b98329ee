"""PITBOOK_READER_ROUNDS=100000 makes the long run. `-s` shows what the dealer was asked."""

import os
from collections import Counter
from random import Random

import pytest

from tables.blackjack.rules import SEATS
from tables.floor import states
from tests.tables.floor import reader_table

ROUNDS = int(os.environ.get("PITBOOK_READER_ROUNDS", "1200"))
GAMES = ("classic-peek", "las-vegas", "swedish-casino", "hungarian", "free-stakes", "spanish-deck")
AT_A_TIME = 20


@pytest.mark.parametrize("rules", GAMES)
def test_whatever_the_links_do_no_card_is_recorded_out_of_its_place(house, rules):
    house.ready_table(rules=rules, cards_from="reader", continuous=True, seats=SEATS)
    state, asked = states.current("BJ1"), Counter()
    for seed in range(ROUNDS // len(GAMES) // AT_A_TIME):
        asked += reader_table.play(Random(f"{rules} {seed}"), state, AT_A_TIME)
    print(dict(asked))
    assert len(asked) >= 7, "Each answer has to come up."
