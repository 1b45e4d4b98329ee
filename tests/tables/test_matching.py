import random
import unicodedata

from tables.models import Note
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
