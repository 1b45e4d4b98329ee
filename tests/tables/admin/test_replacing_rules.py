import pytest

from tables.models import RuleSet, Table
from tests.forms import confirmed, errors, send_later, soup, submit, warnings
from tests.tables.admin.test_set_up import import_rules, rules_page


def live():
    return Table.objects.get().rules


def test_saving_an_old_version_asks_and_lists_what_it_would_undo(office, table):
    manager, first = office("manager"), rules_page()
    submit(manager, first, decks="8", surrender="none")
    asked = submit(manager, first, max_hands="2")
    for message in (
        "las-vegas v2",
        "in use at BJ1",
        "Decks: from 8 to 6",
        "from Not offered to Late",
    ):
        assert message in warnings(asked)
    assert live().version == 2
    assert confirmed(manager, asked).status_code == 302
    assert (live().version, live().data["decks"], live().data["max_hands"]) == (3, 6, 2)


def test_a_form_that_was_opened_before_a_newer_version_does_not_replace_it(office, table):
    send = send_later(office("manager"), rules_page())
    submit(office("manager"), rules_page(), decks="8")
    assert "Decks: from 8 to 6" in warnings(send(max_hands="2"))
    assert live().version == 2


def test_a_tick_for_one_version_does_not_replace_the_next(office, table):
    manager, first = office("manager"), rules_page()
    submit(manager, first, decks="8")
    asked = submit(manager, first)
    submit(manager, rules_page(), decks="4")
    assert "Decks: from 4 to 6" in warnings(confirmed(manager, asked))


def test_an_old_version_under_a_new_name_replaces_nothing(office, table):
    manager, first = office("manager"), rules_page()
    submit(manager, first, decks="8")
    assert submit(manager, first, name="ours").status_code == 302
    assert "Another rule set" in errors(submit(manager, first, name="OURS"))


@pytest.mark.parametrize("name", ["las-vegas", "Las-Vegas"])
def test_importing_under_a_name_in_use_asks(office, table, name):
    manager = office("manager")
    editor = import_rules(manager, f'name = "{name}"\npreset = "las-vegas"\ndecks = 1'.encode())
    asked = submit(manager, editor["Location"])
    assert ("Decks: from 6 to 1" in warnings(asked), live().version) == (True, 1)
    confirmed(manager, asked)
    assert (live().name, live().data["decks"]) == ("las-vegas", 1)


@pytest.mark.parametrize(("odds", "win"), [("2:3", "66.66"), ("32:1", "3,200.00")])
def test_odd_blackjack_odds_are_asked_about_once(office, odds, win):
    manager = office("manager")
    asked = submit(manager, rules_page(), blackjack_pays=odds)
    assert f"wins {win} on a bet of 100.00" in warnings(asked)
    assert not RuleSet.objects.filter(version=2).exists()
    assert confirmed(manager, asked).status_code == 302
    assert "on a bet of" not in warnings(submit(manager, rules_page(), decks="8"))


@pytest.mark.parametrize("odds", ["1:1", "6:5", "7:5", "2:1"])
def test_odds_that_houses_pay_are_not(office, odds):
    manager = office("manager")
    answer = submit(manager, rules_page(), blackjack_pays=odds)
    if odds == "2:1":  # for which the only question is about the edge
        assert warnings(answer).startswith("This game favours the player.")
        answer = confirmed(manager, answer)
    assert answer.status_code == 302


def test_a_reader_sees_the_rules_in_the_editors_words(office):
    assert "Smallest chip: 0.50" in soup(office("auditor").get(rules_page())).text
