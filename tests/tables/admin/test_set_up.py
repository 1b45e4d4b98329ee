from hashlib import sha224

import pytest
import tomlkit

from tables.models import RuleSet, Staff, Table
from tests.forms import confirmed, errors, pay_tables, submit, warnings


def rules_page(name="las-vegas"):
    return f"/admin/tables/ruleset/{RuleSet.newest().get(name=name).pk}/change/"


@pytest.mark.parametrize("name", ["las-vegas", "swedish-restaurant", "free-stakes", "spanish-deck"])
def test_saving_rules_makes_a_new_version_and_leaves_the_old(office, name):
    old = RuleSet.objects.get(name=name)
    assert submit(office("manager"), rules_page(name), decks="8").status_code == 302
    versions = RuleSet.objects.filter(name=name).order_by("version")
    assert [each.data for each in versions] == [old.data, old.data | {"decks": 8}]


def test_contradicting_rules_are_refused_with_the_reason(office):
    answer = submit(office("manager"), rules_page(), hole_card="none")
    assert errors(answer).endswith(
        "“Peek under: An ace and A ten” cannot go with "
        "“Hole card: None: the dealer draws after the players”. Change one of them."
    )
    assert RuleSet.objects.filter(name="las-vegas").count() == 1


def test_a_manager_sets_limits_and_an_admin_does_not(office, table):
    page = "/admin/tables/table/BJ1/change/"
    submit(office("admin"), page, min_bet="50", seats="5")
    assert table.state()["limits"] == {"seats": 5, "min_bet": "5.00", "max_bet": "5000.00"}
    submit(office("manager"), page, min_bet="50", seats="3")
    assert table.state()["limits"] == {"seats": 5, "min_bet": "50.00", "max_bet": "5000.00"}


def test_limits_the_wrong_way_round_are_refused(office, table):
    answer = submit(office("manager"), "/admin/tables/table/BJ1/change/", max_bet="1")
    assert "cannot be under the minimum" in errors(answer)
    assert Table.objects.get().max_bet == 5000_00


def test_the_last_admin_cannot_lock_the_house_out(house, office):
    page = f"/admin/tables/staff/{house.staff['admin'].pk}/change/"
    assert "one active admin" in errors(submit(office("admin"), page, is_active=None))


def test_a_dealer_needs_a_number_and_a_pin(office):
    new = {"name": "New", "username": "new", "roles": ["dealer"]}
    message = errors(submit(office("admin"), "/admin/tables/staff/add/", **new))
    assert "staff number" in message
    assert "PIN" in message
    assert not Staff.objects.filter(username="new").exists()


def test_a_dealer_is_not_let_into_the_back_office(office):
    assert office("dealer").get("/admin/").status_code == 302


def import_rules(manager, text):
    return submit(manager, "/admin/tables/ruleset/import/", files={"file": ("r.toml", text)})


def test_rules_go_out_as_toml_and_come_back_as_the_next_version(office):
    manager, old = office("manager"), RuleSet.objects.get(name="swedish-restaurant")
    text = manager.get(f"/admin/tables/ruleset/{old.pk}/toml/").content
    editor = import_rules(manager, b"\xef\xbb\xbf" + text.replace(b"decks = 6", b"decks = 2"))
    assert confirmed(manager, submit(manager, editor["Location"])).status_code == 302
    assert RuleSet.objects.get(name=old.name, version=2).data == old.data | {"decks": 2}


def test_a_long_rule_file_stays_out_of_the_address_and_is_only_for_who_sent_it(office):
    names = [sha224(bytes([total])).hexdigest() for total in range(4, 21)]
    lines = [{"name": name, "total": [n], "pays": 1} for n, name in enumerate(names, 4)]
    bets = {spot: {"cards": "seat", "lines": lines} for spot in "ab"}
    manager, text = office("manager"), tomlkit.dumps({"preset": "hungarian", "own_side_bets": bets})
    editor = import_rules(manager, text.encode())["Location"]
    import_rules(manager, b'preset = "las-vegas"')  # in another tab
    assert len(editor) < 60
    assert names[-1] in manager.get(editor).text
    manager.logout()
    manager.force_login(Staff.objects.get(username="manager"))
    assert manager.get(editor).status_code == 404


def test_a_misspelt_rule_in_a_file_is_refused_with_the_nearest_name(office):
    answer = import_rules(office("manager"), b'preset = "hungarian"\nsurender = "late"')
    assert "Did you mean 'surrender'?" in errors(answer)


def test_a_pay_table_that_favours_the_player_is_saved_only_once_that_is_confirmed(office):
    manager = office("manager")
    typed = pay_tables(manager, rules_page(), mixed="10")
    asked = submit(manager, rules_page(), side_bets=["pairs", "poker"], pay_tables=typed)
    assert warnings(asked) == (
        "Pairs: house edge -9.32% (exactly -29/311). This pay table favours the player."
    )
    assert confirmed(manager, asked).status_code == 302
