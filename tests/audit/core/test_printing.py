import io
import random
import re
import string
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise

import pytest
from django.utils import translation
from django.utils.translation import gettext
from pdfminer.high_level import extract_pages
from pdfminer.layout import LTChar, LTContainer
from pypdf import PdfReader

from audit.core.documents import as_pdf
from audit.core.documents.document import Document, Section, shown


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


def characters(content):
    """Yield each page's characters, all of which have to be on the sheet."""

    def within(item):
        if isinstance(item, LTChar):
            return [item] if item.get_text().strip() else []
        return (
            [each for part in item for each in within(part)]
            if isinstance(item, LTContainer)
            else []
        )

    for page in extract_pages(io.BytesIO(content)):
        found = within(page)
        assert all(page.x0 < each.x0 and each.x1 < page.x1 for each in found)
        yield found


def overprinted(content):
    """Return the digits that share their place with another character."""
    return [
        (digit.get_text(), other.get_text())
        for page in characters(content)
        for line in [sorted(page, key=lambda each: (round(each.matrix[5]), each.x0))]
        for pair in pairwise(line)
        for digit, other in (pair, pair[::-1])
        if digit.get_text().isdigit()
        and abs(digit.matrix[5] - other.matrix[5]) < 1
        and min(digit.x1, other.x1) - max(digit.x0, other.x0) > 0.3 * digit.width
    ]


@pytest.mark.parametrize("language", ["en", "sv", "hu", "ar"])
def test_no_amount_is_cut_or_overprinted(house, language):
    chance = random.Random(language)

    def amount():
        return Decimal(chance.randint(-1, 1) * 10 ** chance.randint(2, 15) + 7) / 100

    def section(columns):
        rows = [
            ["BJ1", *(chance.choice([None, amount()]) for _ in range(columns))] for _ in range(3)
        ]
        names = [gettext("Disputes paid from the cage")] * (columns + 1)
        return Section("Sums", names, rows, [gettext("Total"), *(amount() for _ in range(columns))])

    with translation.override(language):
        headlines = [(gettext("Win"), amount()) for _ in range(7)]
        sections = [section(columns) for columns in (1, 5, 9, 14)]
        content = as_pdf.render(Document("Month", "", "", sections, headlines))
        cells = [cell for each in sections for row in (*each.rows, each.total) for cell in row]
        amounts = [*cells, *(value for _label, value in headlines)]
        expected = {re.sub(r"\D", "", shown(each)) for each in amounts if isinstance(each, Decimal)}
    assert overprinted(content) == []
    lines = defaultdict(str)
    for number, page in enumerate(characters(content)):
        for each in sorted(page, key=lambda each: each.x0):
            lines[number, round(each.matrix[5])] += re.sub(r"\D", "", each.get_text())
    assert [each for each in expected if not any(each in line for line in lines.values())] == []
