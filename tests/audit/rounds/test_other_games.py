"""Rounds with bonuses, free stakes and a house's own side bets, as the back office shows them."""

import pytest

from audit.core import indexing
from audit.rounds.explaining import explain_payouts
from tables.blackjack import corrections
from tables.blackjack.notation import parse_step
from tables.blackjack.presets import preset
from tables.blackjack.round import Round
from tables.blackjack.spots import Bet
from tests.forms import soup
from tests.house import OWN_GAME


def explained(rules, play, *others):
    round = Round.begin(rules, [Bet(1, 100_00), *(Bet(1, 10_00, spot) for spot in others)])
    for word in play.split():
        round = corrections.after(round, parse_step(word, 2)).round
    return [sentence for whose, sentence in explain_payouts(round) if "in all" not in whose]


@pytest.mark.parametrize(
    ("play", "sentence"),
    [
        ("6 6 5 ?? double 9 T 2", "Bet 100.00, with a free stake of 100.00, pays 1:1, because 20"),
        ("K 6 9 ?? stand T 6", "Bet 100.00 pushes, because the dealer made 22: 0.00"),
        ("7 6 7 ?? 7 T 5", "A bonus pays 1:1 on bet 100.00, because 7 7 7 make <i>sevens</i> (the"),
        ("7 6 7 ?? 7 void-payouts-stand", "A bonus pays 1:1 on bet 100.00, because 7 7 7 make"),
        ("7 6 7 ?? 7 void", "The bonus is not paid, because a supervisor voided the hand"),
        ("2 6 3 ?? 2 4 5", "Bet 100.00 pays 1:1 at once, because 2 3 2 4 5 make five (5 cards or"),
    ],
)
def test_each_payout_of_a_houses_own_game_is_explained(house, play, sentence):
    assert explained(preset("free-stakes", 2, OWN_GAME), play)[0].startswith(sentence)


def test_a_free_hand_a_rescue_and_an_own_side_bet_are_explained(house):
    _first, free = explained(preset("free-stakes"), "8 7 8 ?? split T stand 9 stand Q")
    assert free == "Bet 100.00, a free stake, pushes, because both had 17: 0.00"
    assert explained(preset("spanish-deck"), "6 9 5 ?? double 2 surrender") == [
        "Bet 200.00 loses all but its double, because the player surrendered after doubling: "
        "-100.00"
    ]
    [spades] = explained(preset("spanish-deck"), "6s 9 7s ?? 8s")
    assert "make 6-7-8 in spades (the cards 6-7-8, all spades, not doubled): +300.00" in spades
    won, _main = explained(preset("free-stakes", 2, OWN_GAME), "K 7 Q ?? stand T", "twenty")
    assert won == "Side bet 10.00 pays 4:1, because K Q (20) make any (a total of 20): +40.00"


def test_such_a_round_is_found_read_and_supposed_otherwise(house, office):
    table = house.ready_table("BJ1", "free-stakes", OWN_GAME, seats=12)
    bets = {1: 100, 12: 50, "12/twenty": 15}
    id = table.deal("6 7 6 5 7 ?? double 9 7 T 2", bets)["round"]["id"]
    indexing.keep_up()
    auditor = office("auditor")
    found = auditor.get("/admin/audit/round/", {"seat": 12, "stake": "15"})
    assert id in found.text
    assert "12 (twenty): 15.00" in found.text
    supposed = {"seat": "12/twenty", "bet": "5", "choices": "1"}
    page = soup(auditor.get(f"/admin/audit/round/{id}/change/", supposed))
    felt = page.select(".felt")[-1].text
    assert all(words in felt for words in ("100.00 free", "twenty", "Bonus", "<i>sevens</i>"))
    assert "Seat 12 would net +95.00, not +85.00" in page.select_one(".answer").text
    pdf = auditor.get(f"/admin/audit/round/{id}/change/", {"format": "pdf"})
    assert pdf.status_code == 200
