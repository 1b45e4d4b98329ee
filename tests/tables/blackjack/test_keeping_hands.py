"""Replacing a card, under each engine, and what a correction is worth."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.blackjack import corrections
from tables.blackjack.cards import FACE_DOWN, Card, parse_card
from tables.blackjack.entries import Correction
from tables.blackjack.histories import Unplayable, play
from tables.blackjack.notation import parse_step
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.worth import worth
from tests.tables.blackjack.games import play_out, random_bets, rule_sets

THREE = {"rules": "classic-peek", "bets": {"1": 10, "2": 25, "3": 5}}
STOOD = "J 5 9 7 6 6 4 ?? 4 stand 9 stand 5 stand Q"
MADE_21 = "J 5 9 7 6 6 4 ?? 5 9 stand 5 stand Q"
ALL_WIN = {1: 1000, 2: 2500, 3: 500}


def played(words, **more):
    return play(THREE | {"play": words, **more})


def hands(round):
    return [list(hand.cards) for hand in round.felt.hands] + [list(round.felt.dealer)]


@pytest.mark.parametrize(("words", "card"), [(STOOD, 5), (MADE_21, 4)])
def test_a_stand_is_added_or_dropped_and_no_money_changes(words, card):
    before, after = played(words), played(f"{words} replace@9={card}")
    assert before.nets() == after.nets() == ALL_WIN
    assert hands(after)[1:] == hands(before)[1:]


def test_redeal_and_engine_1_let_later_cards_move():
    before = played(STOOD, engine=1)
    old = corrections.after(before, parse_step("replace@9=5", 2)).round
    new = corrections.after(played(STOOD), parse_step("redeal@9=5", 2)).round
    assert hands(old) == hands(new)
    assert hands(old)[1] != hands(before)[1]


def test_a_history_that_names_no_engine_is_played_under_the_newest_alone():
    words = "T 9 6 ?? 5 replace@5=4 stand 8"
    one_seat = {"rules": "classic-peek", "bets": {"1": 10}}
    assert play(one_seat | {"play": words}).felt.engine == 2
    # Under engine 1 the hole card becomes a hit, and the dealer has to enter it again.
    old = one_seat | {"play": "T 9 2 ?? 9 8 replace@5=A 8"}
    assert play(old | {"engine": 1}).felt.engine == 1
    with pytest.raises(Unplayable):
        play(old)


@settings(max_examples=400)
@given(rule_sets(), st.randoms(use_true_random=True))
def test_no_card_ever_changes_hands_when_another_is_replaced(rules, random):
    before = Round.begin(rules, random_bets(random, rules))
    play_out(random, before)
    places = [n for n, e in enumerate(before.entries, 1) if isinstance(e, Card) and e != FACE_DOWN]
    position = random.choice(places)
    card = parse_card(random.choice("A23456789T") + random.choice("shdc"))
    try:
        after = corrections.after(before, Correction("replace", position, card)).round
    except Refusal:
        return
    where = dict(zip(before.marks, corrections._places(before), strict=True))
    for entry, mark, place in zip(
        after.entries, after.marks, corrections._places(after), strict=True
    ):
        if isinstance(entry, Card) and mark in where:
            assert place == where[mark]


@pytest.mark.parametrize(
    ("words", "step", "expected"),
    [
        ("T T T 6 K K K", "bet:1=2000", {1: 1990}),
        ("T T T 6 6 K K", "replace@5=A", {1: 10}),
        ("T T T 6 K K K", "replace@5=Q", {}),
        ("T T T 6 K K K", "replace@4=9", {1: 10, 2: 25, 3: 5}),
        ("T T T 6 6 K K ?? stand", "undo", {1: 10}),
        ("T T T 9 K 9 8 ?? stand stand stand T", "replace@12=8", {2: 25, 3: 10}),
        ("T T T 9 K 9 8 ?? stand stand stand T", "void", {1: 10, 3: 5}),
    ],
)
def test_worth_is_what_could_have_moved_whoever_it_favours(words, step, expected):
    before = Round.begin(played(STOOD).rules, played(STOOD).bets)
    for word in words.split():
        before = corrections.after(before, parse_step(word, 2)).round
    after = corrections.after(before, parse_step(step, 2)).round
    assert worth([before], after) == {seat: 100 * amount for seat, amount in expected.items()}
