import random
import unicodedata

import pytest
from django.core.exceptions import ValidationError

from tables.models import Note, Staff
from tables.models.matching import caseless

LETTERS = "aAåÅöÖőŐßẞsSiIİıσΣςжЖعلي%_\\ "  # noqa: RUF001


def test_the_database_finds_just_what_python_would_in_any_case(database):
    chance = random.Random(1)

    def text(longest):
        return "".join(chance.choices(LETTERS, k=chance.randint(1, longest)))

    texts = {text(4) for _ in range(400)}
    for each in texts:
        Note.keep(each)
    for typed in (text(2) for _ in range(60)):
        for lookup, fits in {
            "iexact": str.__eq__,
            "icontains": str.__contains__,
            "istartswith": str.startswith,
            "iendswith": str.endswith,
        }.items():
            found = {note.text for note in Note.objects.filter(**{f"text__{lookup}": typed})}
            assert found == {each for each in texts if fits(caseless(each), caseless(typed))}, typed


def test_a_letter_and_its_accent_are_found_whether_they_are_one_sign_or_two(database):
    forms = [unicodedata.normalize(form, "Åsa Őri") for form in ("NFC", "NFD")]
    for each in forms:
        Note.keep(each)
    for typed in forms:
        assert Note.objects.filter(text__iexact=typed.swapcase()).count() == 2


def test_two_usernames_that_differ_in_case_each_sign_in_and_no_third_is_made(house):
    small, capital = house.hire("åsa", "dealer"), house.hire("Åsa", "dealer")
    assert [Staff.objects.get_by_natural_key(n) for n in ("åsa", "Åsa")] == [small, capital]
    other = house.hire("Örjan", "dealer")
    assert Staff.objects.get_by_natural_key("öRJAN") == other
    with pytest.raises(ValidationError, match="already has"):
        Staff(username="örjan").clean()
