import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.blackjack import story, what_if
from tables.blackjack.cards import DECK, FACE_DOWN, parse_card
from tables.blackjack.entries import ACTIONS, SEATED_ACTIONS, Action
from tables.blackjack.histories import judge
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.prompts import next_of
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.rules import SEATS, Rules
from tables.blackjack.spots import RIDING, Bet
from tables.records.rule_sets import stored_rules
from tests.tables.blackjack.games import BONUSES, play_out, random_bets, random_entry, rule_sets

randoms = st.randoms(use_true_random=True)
EVERY_ACTION = [
    Action(name, seat, spot=spot)
    for name in ACTIONS
    for seat in (range(1, SEATS + 1) if name in SEATED_ACTIONS else [None])
    for spot in (RIDING if seat else ["main"])
]


def accepts(round, entry):
    trial = round.copy()
    try:
        trial.play(entry)
    except Refusal:
        assert trial == round, "a refusal changed the round"
        return False
    return True


@settings(max_examples=60)
@given(rule_sets(), randoms)
def test_a_round_accepts_what_it_offers_and_nothing_else(rules, random):
    round = Round.begin(rules, random_bets(random, rules))
    while True:
        step = next_of(round)
        assert {a for a in EVERY_ACTION if accepts(round, a)} == set(step.actions)
        assert accepts(round, FACE_DOWN) == step.face_down
        for card in DECK[:13]:
            in_shoe = round.shoe.holds(card, rules.decks)
            assert accepts(round, card) == (card.rank in step.ranks and in_shoe)
        if round.is_over:
            return
        round.play(random_entry(random, round))


@settings(max_examples=200)
@given(rule_sets(), randoms)
def test_every_round_ends_with_every_wager_paid_in_whole_chips(rules, random):
    round = play_out(random, Round.begin(rules, random_bets(random, rules)))
    felt = round.felt
    wagers = sum(len(hand.wagers) for hand in felt.hands)
    staked = [payout for payout in round.payouts() if payout.kind != "bonus"]
    assert len({payout.wager for payout in round.payouts()}) == len(round.payouts())
    assert len(staked) == wagers + len(felt.insurance) + len(felt.side_bets)
    assert all(payout.net % rules.smallest_chip == 0 for payout in round.payouts())
    assert all(payout.net >= -payout.stake for payout in round.payouts())


@settings(max_examples=200)
@given(rule_sets(), randoms)
def test_a_payout_once_made_is_never_changed_by_later_play(rules, random):
    round = Round.begin(rules, random_bets(random, rules))
    while not round.is_over:
        before = set(round.payouts())
        round.play(random_entry(random, round))
        assert before <= set(round.payouts())


@settings(max_examples=200)
@given(rule_sets(), randoms)
def test_a_replay_equals_the_live_result(rules, random):
    round = play_out(random, Round.begin(rules, random_bets(random, rules)))
    history = {
        "rules": rules.as_data(),
        "bets": {bet.address: format_amount(bet.amount, 2) for bet in round.bets},
        "play": " ".join(format_step(entry, 2) for entry in round.entries),
    }
    assert judge(json.dumps(history)) == (None, round.nets(), None)


@settings(max_examples=200)
@given(rule_sets(bonuses=BONUSES[2] + BONUSES[3]) | rule_sets(), randoms)
def test_a_suit_that_was_never_asked_for_changes_no_payout(rules, random):
    asked = play_out(random, Round.begin(rules, random_bets(random, rules)))
    again = asked.afresh(asked.bets)
    known = what_if.with_their_suits(asked, list(story.lines(asked)))
    for position, entry in enumerate(asked.entries, 1):
        if card := known.get(position):
            entry = card if card.suit else card._replace(suit=random.choice("shdc"))
        if not again.out_of_order(entry):
            again.carry_out(entry, position)
    assert again.is_over
    assert again.nets() == asked.nets()


@given(rule_sets())
def test_a_stored_rule_set_and_a_written_one_give_back_the_same_rules(rules):
    data = json.loads(json.dumps(rules.as_data(), sort_keys=True))
    assert stored_rules(data, 2) == Rules.parse(data, 2) == rules


@pytest.mark.parametrize("second", ["K", "5"])
@given(
    rule_sets(
        blackjack_pays="3:2",
        even_money=True,
        insurance="half",
        hole_card="after-up",
        removed_ranks=[],
    ),
    st.integers(1, 500),
)
def test_an_insured_natural_at_three_to_two_nets_what_even_money_does(second, rules, pairs):
    bet = 2 * pairs * rules.smallest_chip

    def net(choice):
        round = Round.begin(rules, [Bet(1, bet)])
        for card in ("Ah", "Ad", "Ks", second):
            round.play(parse_card(card))
        round.play(Action(choice, 1))
        round.play(Action("close-insurance"))
        assert round.is_over
        return round.nets()[1]

    assert net("insure") == net("even-money") == bet
