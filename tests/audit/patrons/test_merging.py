from random import Random

from tables.models import Patron
from tests.forms import confirmed, soup, submit, warnings


def merge(pit, card, into="P-17"):
    pit.post("supervisor", f"patrons/{card}/merge/", into=into, confirmed=True)


def undo(pit, card, role="compliance", status=201):
    return pit.post(role, f"patrons/{card}/unmerge/", status)


def register():
    return list(Patron.objects.order_by("id").values())


def test_only_a_merge_of_people_with_different_names_or_documents_asks(pit):
    pit.post("supervisor", "patrons/P-17/", document="Passport AB123456")
    pit.add("SAME", "VERA  quillfeather", document="ab-123456")
    pit.add("NAME", "Olle Brask")
    pit.add("DOCUMENT", document="Passport CD777777")
    pit.post("supervisor", "patrons/SAME/merge/", into="P-17")
    for card in ("NAME", "DOCUMENT"):
        asked = pit.post("supervisor", f"patrons/{card}/merge/", 409, into="P-17")
        assert (asked["code"], pit.rating("card", card=card)) == ("different-people", [card])
        merge(pit, card)
        assert pit.rating("card", card=card) == ["P-17"]


def test_the_pages_ask_find_the_old_name_and_number_and_undo(pit, office):
    def found(words):
        page = supervisor.get("/admin/tables/patron/", {"q": words})
        return [link.text for link in soup(page).select("#result_list tbody a")]

    supervisor = office("supervisor")
    pit.add("B-1", "Olle Brask", document="Passport CD777777")
    pit.post("supervisor", "patrons/B-1/", card="B-2")
    pit.seat(1, "B-2")
    pit.lose(40)
    asked = submit(supervisor, "/patrons/2/", "#merge", into="P-17")
    assert all(name in warnings(asked) for name in ("Olle Brask", "Vera Quillfeather"))
    assert pit.rating("net") == ["0.00"]
    confirmed(supervisor, asked)
    assert pit.rating("net", "identified") == ["-40.00", True]
    assert found("brask") == found("b-2") == found("B-1") == found("vera") == ["P-17"]
    assert "Olle Brask" in soup(supervisor.get("/patrons/1/")).select_one("#merged").text
    submit(supervisor, "/patrons/1/", "#merged form")
    assert pit.rating("net", "identified") == ["0.00", False]
    assert (pit.rating("net", card="B-2"), found("brask")) == (["-40.00"], ["B-2"])


def test_undoing_merges_from_the_last_leaves_the_register_as_it_was(pit):
    chance, cards = Random(25), [f"C-{n}" for n in range(8)]
    for n, card in enumerate(cards):
        details = {"document": f"AB12345{n}", "minutes_limit": 10 + n, "loss_limit": f"{90 - n}"}
        details |= {"exclusion": "barred", "description": f"Hat {n}"}
        some = {name: value for name, value in details.items() if chance.random() < 0.5}
        pit.add(card, chance.choice(["", f"Name {n}"]), **some)
    done = []
    while len(cards) > 1:
        done.append((gone := cards.pop(chance.randrange(len(cards))), register()))
        merge(pit, gone, chance.choice(cards))
    for card, before in reversed(done):
        undo(pit, card)
        assert register() == before


def test_an_undo_keeps_later_changes_and_frees_nobody_who_is_excluded(pit):
    pit.add("A", exclusion="barred", minutes_limit=30, description="Tall")
    pit.add("B", exclusion="barred")
    merge(pit, "A")
    merge(pit, "B")
    pit.post("supervisor", "patrons/P-17/", description="Short")
    assert undo(pit, "A", "supervisor", 409)["code"] == "excluded"
    undo(pit, "A")
    kept = Patron.objects.get(card="P-17")
    assert (kept.exclusion, kept.minutes_limit, kept.description) == ("barred", None, "Short")
    assert undo(pit, "A", status=409)["code"] == "not-merged"

    pit.add("C")
    pit.add("D")
    merge(pit, "C", "D")
    pit.post("compliance", "patrons/D/", exclusion="self-excluded")
    undo(pit, "C")
    assert pit.rating("excluded", card="C") == pit.rating("excluded", card="D") == [True]


def test_a_merge_within_a_merge_waits_and_an_erased_patrons_stays(pit):
    for card in ("A", "B"):
        pit.add(card)
    merge(pit, "A", "B")
    merge(pit, "B")
    assert "B" in undo(pit, "A", status=409)["detail"]
    pit.post("compliance", "patrons/P-17/erase/")
    undo(pit, "B", status=404)
    assert [row["before_merge"] for row in register()] == [{}] * 3


def test_a_merge_that_noted_no_earlier_safeguards_is_undone_and_leaves_them(pit):
    pit.add("A", document="AB123456", minutes_limit=30)
    merge(pit, "A")
    Patron.objects.update(before_merge={})
    assert undo(pit, "A")["identified"]
    kept = Patron.objects.get(card="P-17")
    assert (kept.document, kept.document_keys, kept.minutes_limit) == ("", [], 30)
