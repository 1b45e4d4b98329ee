import io

import pytest
from pypdf import PdfReader

from audit.setup import documents
from tables.blackjack.line_values import BONUS_PARTS, SUIT_CONDITIONS
from tables.blackjack.presets import preset
from tables.blackjack.rule_values import CHOICES, PAY_TABLES
from tables.blackjack.rules import RULE_NAMES
from tests.house import EVERY_BET

START = preset("las-vegas", 2, EVERY_BET | {"peek": [], "even_money": False})
OTHERWISE = {"decks": 2, "peek": ["ten"], "blackjack_pays": "6:5", "dealer_wins_ties": [17]}
OTHERWISE |= {"double_on": [11], "max_hands": 2, "smallest_chip": "1", "reshuffle_after": "1/2"}
OTHERWISE |= {"bettors_per_seat": 2, "side_bets": ["poker"]}
OTHERWISE |= {"removed_ranks": ["T"], "double_cards": 3, "must_hit_to": 11}
OTHERWISE |= {"surrender_against": ["T"], "free_doubles": [11], "free_splits": ["8"]}
LINE = {"name": "ours", "pays": 2}
OTHERWISE |= {"bonuses": [LINE], "own_side_bets": {"our-bet": {"cards": "seat", "lines": [LINE]}}}
CONDITIONS = {"ranks": "7 7", "of_a_kind": 2, "total": [20], "hard_total": [20], "cards_from": 5}


def test_no_rule_can_change_without_the_card_changing(house):
    for name in RULE_NAMES:
        start = preset("swedish-pub") if name == "second_card_after_insurance" else START
        data, card = start.as_data(every_rule=True), documents.rule_statements(start)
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


def test_each_condition_of_a_line_has_words_of_its_own(house):
    def card(**conditions):
        rules = preset("las-vegas", 2, {"bonuses": [LINE | conditions]})
        return str(documents.rule_statements(rules))

    flags = set(BONUS_PARTS) - {*CONDITIONS, *LINE, "suits", "plays_on"}
    cases = [*CONDITIONS.items(), *(("suits", each) for each in SUIT_CONDITIONS)]
    cases += [("plays_on", True), *((flag, is_so) for flag in flags for is_so in (True, False))]
    assert len({card(), *(card(**{part: value}) for part, value in cases)}) == len(cases) + 1
    words = "ours (a total of 4, 6 or 19\u201321, all spades, not split) pays 2:1."
    assert words in card(total=[4, 6, 19, 20, 21], suits="s", split=False)


def test_a_card_with_too_many_lines_for_a_page_takes_more_and_loses_none(house, office):
    lines = [{"name": f"#line_{n}", "total": [n], "pays": n} for n in range(2, 32)]
    bets = {f"bet-{n}": {"cards": "seat", "lines": lines} for n in range(3)}
    house.add_table(overrides={"own_side_bets": bets})
    pdf = office("supervisor").get("/rules/table/BJ1/", {"pdf": "en"}).content
    pages = PdfReader(io.BytesIO(pdf)).pages
    assert len(pages) > 1
    assert "".join(page.extract_text() for page in pages).count("#line_") == 90


def test_the_card_says_that_a_rescue_loses_the_tip(house):
    for rescue in True, False:
        rules = preset("spanish-deck", 2, {"tip_bets": True, "rescue": rescue})
        assert ("tip bet is lost" in str(documents.rule_statements(rules))) == rescue
