"""The house edge in the rule editor."""

import random

from audit.core.tasks import edges
from tables.blackjack.presets import PRESETS, preset
from tables.edges import changes, store
from tables.models import Edge, RuleSet
from tests.forms import confirmed, filled_in, pay_tables, submit, warnings


def editor():
    return f"/admin/tables/ruleset/{RuleSet.newest().get(name='las-vegas').pk}/change/"


def panel(browser, **typed):
    values = filled_in(browser.get(editor()), "#ruleset_form") | typed
    return browser.post("/admin/tables/ruleset/edges/", values).json()["game"]


def test_a_job_works_out_what_each_change_is_worth_before_anything_is_saved(office):
    manager = office("manager")
    typed = {
        "blackjack_pays": "6:5",
        "hole_card": "none",
        "peek": [],
        "rounding": "up",
        "pay_tables": pay_tables(manager, editor(), mixed="5:1"),
    }
    assert panel(manager, **typed)["pending"]
    assert not Edge.objects.exclude(share=None).exists()
    edges()
    shown = panel(manager, **typed)
    old = store.of(preset("las-vegas"))
    no_hole = store.of(preset("las-vegas", 2, {"hole_card": "none", "peek": []}))
    assert "Under las-vegas v1 it is 0.527%." in shown["headline"]
    assert shown["lines"] == [
        f"Hole card and Peek under: {no_hole - old:+.3%}",
        "Blackjack pays: +1.360%",
        "Round payouts: +0.000%",
    ]
    assert not shown["pending"]
    waiting = panel(manager, dealer_blackjack_takes="original", rescue="on")
    assert "agree with each other" in waiting["headline"]
    assert waiting["lines"][0].startswith("“A doubled hand may surrender” cannot go with “A late")
    assert panel(manager, blackjack_pays="x")["lines"] == [
        "Blackjack pays: Write odds, such as 3:2 or 6:5."
    ]
    assert RuleSet.objects.count() == len(PRESETS)


def test_the_comparison_is_with_what_the_tables_deal_until_their_next_shoe(office, table):
    def headline():
        panel(manager, blackjack_pays="1:1")
        edges()
        return panel(manager, blackjack_pays="1:1")["headline"]

    manager = office("manager")
    submit(manager, editor(), blackjack_pays="6:5")
    assert "Under las-vegas v1 it is 0.527%." in headline()
    table.accept("shoes")
    assert "Under las-vegas v2 it is 1.887%." in headline()


def test_a_game_that_favours_the_player_is_saved_only_once_that_is_confirmed(office):
    manager = office("manager")
    asked = submit(manager, editor(), blackjack_pays="2:1")
    assert "favours the player. Under best play the house edge is -1.739%" in warnings(asked)
    assert confirmed(manager, asked).status_code == 302
    newest = RuleSet.newest().get(name="las-vegas")
    assert (
        submit(manager, f"/admin/tables/ruleset/{newest.pk}/change/", rounding="up").status_code
        == 302
    )
    assert "-1.739%" in manager.get("/admin/tables/ruleset/").text


def test_the_changes_between_any_two_presets_part_into_rule_sets_that_can_be_dealt():
    for seed in range(20):
        old, new = map(preset, random.Random(seed).sample(list(PRESETS), 2))
        found = changes.between(old, new)
        before, after = (rules.as_data(every_rule=True) for rules in (old, new))
        differing = [name for name in before if after[name] != before[name]]
        assert sorted(name for change in found for name in change.names) == sorted(differing)
        for names, alone in found:
            assert len(names) <= 3
            assert alone.as_data(every_rule=True) == before | {name: after[name] for name in names}
