import io

import pytest
from pypdf import PdfReader

from audit.rules_card import documents
from tables.blackjack.presets import preset
from tables.blackjack.rule_values import CHOICES, PAY_TABLES
from tables.blackjack.rules import RULE_NAMES
from tests.house import EVERY_BET

START = preset("las-vegas", 2, EVERY_BET | {"peek": [], "even_money": False})
OTHERWISE = {"decks": 2, "peek": ["ten"], "blackjack_pays": "6:5", "dealer_wins_ties": [17]}
OTHERWISE |= {"double_on": [11], "max_hands": 2, "smallest_chip": "1", "reshuffle_after": "1/2"}
OTHERWISE |= {"bettors_per_seat": 2, "side_bets": ["poker"]}


def test_no_rule_can_change_without_the_card_changing(house):
    for name in RULE_NAMES:
        start = preset("swedish-pub") if name == "second_card_after_insurance" else START
        data, card = start.as_data(), documents.rule_statements(start)
        if name in PAY_TABLES.values():
            others = [data[name] | {line: "77:1"} for line in data[name]]
        else:
            others = CHOICES.get(name) or [OTHERWISE.get(name, not data[name])]
        for other in (other for other in others if other != data[name]):
            assert documents.rule_statements(START.parse(data | {name: other}, 2)) != card, name


@pytest.mark.parametrize("language", ["en", "sv", "hu", "ar"])
def test_the_fullest_card_is_one_page(house, office, language):
    flags = "triple_seven_wins double_ace_as_one hit_soft_21 double_split_ten_ace"
    early = {"second_card_after_insurance": True, "hole_card": "none", "peek": []}
    house.add_table(overrides=EVERY_BET | dict.fromkeys(flags.split(), True) | early)
    pdf = office("supervisor").get("/rules/table/BJ1/", {"pdf": language}).content
    [page] = PdfReader(io.BytesIO(pdf)).pages
    assert "100:1" in page.extract_text()
