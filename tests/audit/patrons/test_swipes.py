import pytest

from tables.models import Patron
from tables.models.card_numbers import card_numbers

SWIPES = [
    ";900123045=2912?",
    "%B900123045^TEST/TEN^2912?",
    "ö900123045\u00b42912_",
    "é9öö123ö45ó2912_",
    "%B900123045&TEST-TEN&2912_",
    "%B9öö123ö45/TEST-TEN/2912_",
    "É9ÖÖ123Ö45Ó2912_",
    "ك900123045=2912؟",
    "%B900123045^TEST/TEN                  ^29121010000000000000?;900123045=29121010000000000000?",
    "%TEST TEN?;900123045?",
    "%E?;900123045=2912?5",
    "\x02;900123045?\x03\r\n",
    "%900123045?",
    "900123045=2912",
    "B900123045^TEST/TEN^2912",
    "9öö123ö45",
]


@pytest.mark.parametrize("swipe", SWIPES)
def test_a_swipe_gives_its_number(swipe):
    assert card_numbers(swipe)[0] == "900123045"


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [("a_1", ["A_1"]), ("p 17", ["P17"]), ("123/45", []), (";E?", []), ("%12ö3_", ["1203"])],
)
def test_what_is_no_swipe_is_not_cut(typed, numbers):
    assert card_numbers(typed) == numbers


def test_a_swipe_finds_an_exclusion_wherever_a_card_is_asked_for(house, table, office):
    manager, long = house.callers["manager"], SWIPES[8]
    manager.post("patrons/", {"card": long, "name": "Test Ten", "exclusion": "self-excluded"})
    assert Patron.objects.get().card == "900123045"
    for swipe in SWIPES:
        assert table.refuse("seats", {"seat": 1, "patron": swipe}) == "call-supervisor"
    assert manager.get("visits/", params={"patron": long}).status_code == 200
    assert "Test Ten" in office("manager").get("/admin/tables/patron/", {"q": long}).text
    typed = {"card": long.replace("900123045", "900123046")}
    office("cashier").post("/admin/tables/patron/add/", typed)
    assert Patron.objects.filter(card="900123046").exists()
