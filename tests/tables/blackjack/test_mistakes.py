from copy import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.blackjack import corrections
from tables.blackjack.histories import play as played
from tables.blackjack.notation import FORMS, format_step, parse_step
from tables.blackjack.presets import preset
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.spots import Bet
from tests.tables.blackjack.games import random_bets, random_entry, rule_sets
from tests.tables.blackjack.test_histories import verdict

TWO = {"1": "100", "2": "10"}
ONE_DECK = {"preset": "las-vegas", "decks": 1}

CORRECTIONS = {
    "undo twice": ("Th 9d 8s ?? 5c undo undo ?? stand Tc", -100),
    "a mistyped last card": ("Th 9d 8s ?? stand Tc replace@6=8c", 100),
    "a card entered twice": ("Th Th 9d 8s delete@2 ?? stand 8c", 100),
    "a card left out": ("Th 8s insert@2=9d ?? stand 8c", 100),
    "a wrong bet": ("Th 9d 8s ?? bet:1=25 stand 8c", 25),
    "a wrong decision": ("6h 9d 5s ?? Tc insert@5=double 8c", 200),
    "needless insurance goes": (
        "Th Ad 8s ?? close-insurance no-blackjack stand replace@2=9d 8c",
        100,
    ),
    "cards stop at a new window": ("Th 9d 8s ?? stand replace@2=Td no-blackjack stand 7c", 100),
    "the bets taken back": ("undo", 0),
    "no such entry": ("Th !delete@2 !replace@0=5h !insert@3=5h 9d As ??", 150),
    "an illegal replacement": ("Th 9d !replace@2=stand As ??", 150),
}
RULINGS = {
    "a burned card goes to nobody": ("Th burn=5c 9d As ??", 150),
    "a held card comes next": ("Th 9d hold=As !5c As ??", 150),
    "an extra draw on 17": ("Th 9d 8s ?? stand 8c !4h burn=4h", 100),
    "the dealer's card missed": ("Th missed As ?? 9d", 150),
    "a seat's card missed": ("Th 9d missed ?? As", 150),
    "a hole card against the peek": (
        "Th Ad 9s ?? insure:1 close-insurance no-blackjack stand !Kc accept-card=Kc",
        0,
    ),
    "as paid": ("Th 9d 8s as-paid=1:-12.50", -12.5),
    "void": ("Th 9d As ?? void !void", 0),
    "a mispay": ("Th 9d As !mispay:1=100 ?? mispay:1=100", 100),
    "a mispay put right": ("Th 9d As ?? mispay:1=100 mispay-put-right:1=100", 150),
    "a void undoes a mispay": ("Th 9d As ?? mispay:1=200 void", 0),
    "so does a correction": ("Th 9d As ?? mispay:1=200 bet:1=10", 15),
    "a ruling undone": ("Th 9d void undo As ??", 150),
}


@pytest.mark.parametrize(
    ("play", "net"), (CORRECTIONS | RULINGS).values(), ids=CORRECTIONS | RULINGS
)
def test_a_mistake_ends_in_the_right_result(play, net):
    assert verdict(play)[1:] == ({1: net * 100}, None)


@pytest.mark.parametrize(
    ("play", "nets"),
    [
        ("Th 5c 9d Ts 6c ?? 9h insert@7=stand stand 8c", (100, 10)),  # a forgotten stand
        ("Th 5c 9d Ts 6c ?? stand 9h stand bets=1:20,2:5 8c", (20, 5)),
        ("void-seat:1 Th 9d Ts ?? stand 8c", (0, 10)),
        ("Th 5c 9d Ts 6c ?? void-seat:1 9h stand 8c", (0, 10)),
        ("Th 5c 9d Ts 6c ?? stand void-seat:2 8c", (100, 0)),
        ("Th 5c 9d Ts 6c ?? stand stand void-seat:1 void-seat:2", (0, 0)),
        ("Ah 5c 9d Ts 6c ?? void-payouts-stand", (150, 0)),
        ("Ah 5c 9d Ts 6c ?? void", (0, 0)),
        ("Th 5c Ad Ts 6c ?? insure:1 void-seat:1 close-insurance Kc", (0, -10)),
        ("Th 9d !as-paid=1:5 !as-paid=1:5,1:5 as-paid=2:-10,1:100", (100, -10)),
    ],
)
def test_a_ruling_on_one_seat_leaves_the_other_to_play(play, nets):
    assert verdict(play, bets=TWO)[1:] == ({1: nets[0] * 100, 2: nets[1] * 100}, None)


@pytest.mark.parametrize(
    "play",
    [
        "Ah 9d !Ah accept-card=Ah ?? stand 8c",
        "burn=Ah 5h 9d !Ah reshuffle !5h Ah ?? stand 8c",
        "burn=Ah 5h 9d !Ah shoe-changed Ah ?? stand 8c",
    ],
)
def test_a_card_that_the_decks_cannot_hold_needs_a_ruling(play):
    assert verdict(play, ONE_DECK)[1:] == ({1: -10000}, None)


@pytest.mark.parametrize(("engine", "dropped"), [(1, ["stand", "8c"]), (2, ["8c"])])
def test_a_correction_says_what_it_had_to_drop(engine, dropped):
    """From engine 2 a stand comes and goes with the card before it, so none is reported."""
    history = {"rules": "las-vegas", "bets": {"1": 5}, "play": "Th 9d 5s ?? 2c stand 8c"}
    round = played(history | {"engine": engine})
    corrected = corrections.after(round, parse_step("replace@5=Kc", 2))
    assert [format_step(entry, 2) for entry in corrected.dropped] == dropped


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_step_is_read_back_as_it_was_written(form):
    step = parse_step(form.example.upper(), 2)
    assert parse_step(format_step(step, 2), 2) == step


@settings(max_examples=300)
@given(rule_sets(), st.randoms(use_true_random=True))
def test_any_mix_of_rulings_and_corrections_leaves_a_round_that_can_be_finished(rules, random):
    round = Round.begin(rules, random_bets(random, rules))
    words = [form.example for form in FORMS.values() if "void" not in form.example]
    words += [f"void-seat:{seat}" for seat in range(1, 13)] + ["delete@2", "insert@2=missed"]
    while not round.is_over:
        wild = random.random() < 0.15
        step = parse_step(random.choice(words), 2) if wild else random_entry(random, round)
        try:
            round = corrections.after(round, step).round
        except Refusal:
            assert wild
    assert {line.seat for line in round.payouts()} == {bet.seat for bet in round.bets}
    again = Round.begin(rules, round.bets)
    for entry in round.entries:
        assert again.out_of_order(entry) is None
        again.carry_out(entry, 0)
    assert again.payouts() == round.payouts()


def begun():
    round = Round.begin(preset("las-vegas"), [Bet(1, 10_000)])
    for word in ["8h", "6d", "3c", "??"]:
        round.play(parse_step(word, 2))
    return round


@pytest.mark.parametrize("step", ["hit", *(parse_step(w, 2) for w in ("undo", "replace@3=5s"))])
def test_a_script_that_plays_what_is_no_entry_is_told_so_and_the_round_stands(step):
    round = begun()
    with pytest.raises(TypeError, match="is not an entry"):
        round.play(step)
    assert round == begun()


def test_a_bet_is_never_a_float():
    with pytest.raises(TypeError, match="whole number of minor units"):
        Round.begin(preset("las-vegas"), [Bet(1, 100.0)])


def test_playing_on_a_copy_leaves_the_round_as_it_was():
    round = begun()
    copy(round).play(parse_step("stand", 2))
    assert round == begun()
