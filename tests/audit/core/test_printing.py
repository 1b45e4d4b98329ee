import io
import random
import string

import pytest
from django.utils import translation
from pypdf import PdfReader

from audit.core.documents import as_pdf
from audit.core.documents.document import Document, Section


def placed(content):
    """Each piece of text, with its page and where on that page it begins."""
    pieces = []
    for number, page in enumerate(PdfReader(io.BytesIO(content)).pages):

        def note(text, outer, inner, font, size, number=number):
            x, y = (inner[4] * outer[i] + inner[5] * outer[i + 2] + outer[i + 4] for i in (0, 1))
            if text.strip():
                pieces.append((number, round(x), round(y), text.strip()))

        page.extract_text(visitor_text=note)
        assert all(
            0 < x < page.mediabox.width and 0 < y < page.mediabox.height
            for on, x, y, _ in pieces
            if on == number
        ), "Some text is off the sheet."
    return pieces


def prose(chance, length):
    words = []
    while len(" ".join(words)) < length:
        words.append("".join(chance.choices(string.ascii_uppercase, k=chance.randint(6, 12))))
    return " ".join(words)


@pytest.mark.parametrize(
    ("rows", "columns", "length"),
    [(7, 4, 460), (12, 8, 500), (1, 2, 2000), (3, 8, 2000), (40, 3, 90)],
)
def test_every_word_put_in_comes_out_in_a_place_of_its_own(house, rows, columns, length):
    chance = random.Random(rows)
    cells = [
        [*(prose(chance, 12) for _ in range(columns - 1)), prose(chance, length)]
        for _ in range(rows)
    ]
    section = Section("Notes", ["Heading"] * columns, cells)
    pieces = placed(as_pdf.render(Document("Dispute", "The house · July", "", [section] * 2)))
    words = " ".join(text for *_, text in pieces).split()
    assert [w for row in cells for w in " ".join(row).split() if words.count(w) != 2] == []
    assert len({piece[:3] for piece in pieces}) == len(pieces)
    named = {page for page, *_, text in pieces if "The house · July" in text}
    assert named == {page for page, *_ in pieces}


def test_a_long_run_with_no_spaces_wraps(house):
    section = Section("Notes", ["By", "Text"], [["Pit", "W" * 2000]])
    pieces = placed(as_pdf.render(Document("Dispute", "", "", [section])))
    lines = [text for *_, text in pieces if "W" in text]
    assert ("".join(lines).count("W"), max(map(len, lines)) < 80) == (2000, True)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_thai_name_is_set_in_a_font_that_comes_with_pitbook(house, language):
    with translation.override(language):
        content = as_pdf.render(Document("Shift", "", "", [Section("", (), [["By", "สมชาย"]])]))
    [page] = PdfReader(io.BytesIO(content)).pages
    fonts = [font["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert any("NotoSansThai" in name for name in fonts), fonts
    assert "สมชาย" in page.extract_text()


def test_a_long_name_beside_long_notes_stays_in_its_column(house):
    names = ["Wolfeschlegelstein Anna-Karin", "Försäkringsinspektör Kristiansson", "Next"]
    notes = [prose(random.Random(n), 500) for n in range(2)]

    def starts(*cells):
        section = Section("Notes", ["By"] * len(cells), [list(cells)])
        pieces = placed(as_pdf.render(Document("Dispute", "", "", [section])))
        return [x for _, x, _, text in pieces if text == "By"][-3:]

    # With nothing to wrap, a column is just as wide as its word.
    needed = starts(*(name.split()[0] for name in names))
    given = starts("2026-12-26 21:37:00", "BJ3-725", "Correction", *notes, *names)
    for column in (0, 1):
        assert given[column + 1] - given[column] >= needed[column + 1] - needed[column]
