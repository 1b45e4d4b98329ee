"""Pay tables and the less common rules in the rule editor."""

import json

import pytest

from tables.admin import pay_table_library, pay_table_odds
from tables.blackjack.presets import preset
from tables.models import RuleSet
from tests.forms import confirmed, errors, filled_in, pay_tables, soup, submit, warnings
from tests.tables.admin.test_set_up import import_rules, rules_page

PAIR = {"name": "<b>pair</b>", "of_a_kind": "2", "pays": "11"}
BET = {"spot": "Any pair", "cards": "seat", "lines": [PAIR]}


def newest(name="las-vegas"):
    return RuleSet.newest().get(name=name).data


def shown(manager, typed):
    values = filled_in(manager.get(rules_page()), "#ruleset_form") | {"pay_tables": typed}
    return manager.post("/admin/tables/ruleset/edges/", values).json()["sheets"]


def test_a_side_bet_is_built_line_by_line_with_its_chances_in_sight(office):
    manager = office("manager")
    half_done = BET | {"lines": [PAIR, {"name": "20", "total": "twenty", "pays": "1"}]}
    good, bad = shown(manager, pay_tables(manager, rules_page(), half_done))[-1]["lines"]
    assert good == {
        "words": "At least 2 of one rank",
        "chance": "7.395%, or 1 in 13.5",
        "fault": "",
    }
    assert bad["fault"] == "Total must be a list of totals from 2 to 31, not 'twenty'."
    typed = pay_tables(manager, rules_page(), BET)
    [edge] = shown(manager, typed)[-1]["edges"]
    assert edge == {"text": "any-pair: house edge 11.25% (exactly 35/311).", "bad": False}
    assert submit(manager, rules_page(), pay_tables=typed).status_code == 302
    line = {"name": "<b>pair</b>", "pays": "11:1", "of_a_kind": 2}
    assert newest()["own_side_bets"] == {"any-pair": {"cards": "seat", "lines": [line]}}
    read = office("auditor").get(rules_page()).text
    assert "&lt;b&gt;pair&lt;/b&gt; (at least 2 of one rank): 11:1" in read
    assert "Free splits" not in read


@pytest.mark.parametrize(
    "line",
    [
        {"ranks": "7 7 7"},  # the bet has two cards
        {"of_a_kind": 2, "suits": "same"},  # the line above always pays more
        PAIR | {"pays": 11},  # it is there twice
    ],
)
def test_a_line_that_can_never_pay_is_refused_in_the_editor_and_in_a_file(office, line):
    manager, line = office("manager"), {"name": "never", "pays": 5} | line
    typed = pay_tables(manager, rules_page(), BET | {"lines": [PAIR, line]})
    assert [bool(each["fault"]) for each in shown(manager, typed)[-1]["lines"]] == [False, True]
    refusal = "Line 2 of any-pair: This line can never pay."
    assert refusal in errors(submit(manager, rules_page(), pay_tables=typed))
    rows = (", ".join(f"{k} = {json.dumps(v)}" for k, v in each.items()) for each in (PAIR, line))
    lines = "[{" + "}, {".join(rows) + "}]"
    file = f'preset = "las-vegas"\nown_side_bets.any-pair = {{cards = "seat", lines = {lines}}}'
    assert refusal in errors(import_rules(manager, file.encode()))
    assert "own_side_bets" not in newest()


def test_a_bonus_shows_its_chance_and_is_refused_only_if_no_play_reaches_it(office):
    manager = office("manager")
    lines = [
        {"name": "five", "cards_from": 5, "pays": 1},
        {"name": "unwise", "ranks": "A 9 9", "pays": "1:2"},  # best play takes no third card
        {"name": "unreached", "cards_from": 6, "pays": 2},  # five cards end the hand
    ]
    typed = pay_tables(manager, rules_page(), bonuses=lines)
    five, unwise, unreached = shown(manager, typed)[-1]["lines"]
    assert 1 < float(five["chance"].partition("%")[0]) < 3
    assert (unwise["chance"], unwise["fault"]) == ("0.000%", "")
    assert unreached["fault"].startswith("This line can never pay.")
    refusal = errors(submit(manager, rules_page(), pay_tables=typed))
    assert refusal == f"Line 3 of Bonuses: {unreached['fault']}"


def test_an_own_bet_that_favours_the_player_has_to_be_confirmed(office):
    manager = office("manager")
    typed = pay_tables(manager, rules_page(), BET | {"lines": [PAIR | {"pays": "13"}]})
    asked = submit(manager, rules_page(), pay_tables=typed)
    assert "any-pair: house edge -3.54% (exactly -11/311). This pay table" in warnings(asked)
    assert confirmed(manager, asked).status_code == 302
    assert newest()["own_side_bets"]["any-pair"]["lines"][0]["pays"] == "13:1"


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ([BET, BET], "'any-pair' is given twice"),
        ([BET | {"spot": "tip"}], "already has a spot named 'tip'"),
        ([BET | {"lines": []}], "must give its cards and lines"),
        ([BET | {"lines": [{"pays": "1"}]}], "Line 1 of any-pair: A line needs a name"),
        ([BET | {"cards": 3}], "could not be read"),
    ],
)
def test_a_wrong_side_bet_is_refused_with_its_cause(office, own, message):
    manager = office("manager")
    typed = pay_tables(manager, rules_page(), *own)
    assert message in errors(submit(manager, rules_page(), pay_tables=typed))


def test_the_less_common_rules_are_folded_away_unless_the_rule_set_has_one(office):
    def is_folded(name):
        return bool(soup(manager.get(rules_page(name))).select("details [name=rescue]"))

    manager = office("manager")
    assert (is_folded("las-vegas"), is_folded("free-stakes")) == (True, False)
    typed = {"must_hit_to": "11", "surrender_against": ["A", "T"], "double_cards": "3"}
    assert submit(manager, rules_page(), **typed).status_code == 302
    assert [newest()[name] for name in typed] == [11, ["A", "T"], 3]
    assert not is_folded("las-vegas")


def test_a_file_carries_the_pay_tables_and_the_comparison_names_each_line(office):
    manager = office("manager")
    submit(manager, rules_page(), pay_tables=pay_tables(manager, rules_page(), BET))
    old = RuleSet.newest().get(name="las-vegas")
    text = manager.get(f"/admin/tables/ruleset/{old.pk}/toml/").content
    asked = submit(manager, import_rules(manager, text.replace(b"11:1", b"10:1"))["Location"])
    assert "<b>pair</b> (at least 2 of one rank): from 11:1 to 10:1" in warnings(asked)
    assert confirmed(manager, asked).status_code == 302
    assert json.dumps(newest()) == json.dumps(old.data).replace("11:1", "10:1")


def test_a_house_is_offered_the_presets_that_it_lacks(office):
    manager = office("manager")
    assert "Add the preset" not in manager.get("/admin/tables/ruleset/").text
    RuleSet.objects.filter(name="free-stakes").update(name="other")
    link = soup(manager.get("/admin/tables/ruleset/")).find(string="Add the preset free-stakes")
    assert submit(manager, "/admin/tables/ruleset/" + link.parent["href"]).status_code == 302
    assert newest("free-stakes") == preset("free-stakes").as_data()


def test_every_line_of_the_library_can_pay_and_every_bet_favours_the_house():
    bets = pay_table_library.side_bets()
    own = {spot: {"cards": bet["cards"], "lines": bet["lines"]} for spot, bet in bets.items()}
    rules = preset("las-vegas", 2, {"own_side_bets": own})
    assert not list(pay_table_odds.lines_that_never_pay(rules))
    edges = {s: float(pay_table_odds.Edge.of(bet, rules).edge) for s, bet in rules.sides.items()}
    assert min(edges.values()) > 0.02
    published = {"twenty": 0.2471, "three-card-total": 0.0266, "one-suit": 0.0667}
    assert {spot: round(edges[spot], 4) for spot in published} == published
