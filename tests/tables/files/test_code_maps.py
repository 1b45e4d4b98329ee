import pytest

from tables.errors import Malformed
from tables.floor.cards import codes
from tests.workbooks import hiding, workbook

CLEAN = {"101": "As", "102": "Th"}


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffCode;Card\r\n001;AH\r\n;\r\nX9;q♣\r\n",
        'Shoe 4, blue decks\n\nsep=,\n"card","Barcode",note\n"Ah",1,first\nQc , x9\n',
        "code\tcard\n1\tAh\ncode\tcard\nx9\tQc\n1\tAh\n",
    ],
)
def test_a_code_map_as_spreadsheets_save_it_reads_the_same(saved):
    assert codes.parse(saved.encode()) == {"1": "Ah", "x9": "Qc"}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"code,card\n1,Ah\n2,Zz\n", "Row 3: 'Zz' is not a card"),
        (b"code,card\n1,Ah\n01,Ad\n", "Row 3: The code '01' already means Ah"),
        (b"code,card\n4.00638E+12,Ah\n", "Row 2: A spreadsheet has rounded"),
        (b"code,card\n,Ah\n", "Row 2: The code is empty"),
        (b"code,card\n1,2,Ah\n", "Row 2: It has more cells"),
        (b"one,two\n", "No row has all of the headings code, card"),
        (b"code,card\n", "no codes"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\0", "not text in UTF-8"),
    ],
)
def test_a_bad_code_map_is_refused_by_its_row(saved, message):
    with pytest.raises(Malformed, match=message):
        codes.parse(saved)


@pytest.mark.parametrize(
    "saved",
    [
        b"UID,Rank,Suit\n101,A,Spades\n102,10,Hearts",
        b"code,card,suit\n101,A,s\n102,T,h",
        b"101,As\n102,Th",
        b"As;101\n10h;102",
        b"101,A,S\n102,10,H",
        b"code,card\n101,SA\n102,H10",
        b'code,card\n101.0,As\n"=""0102""",Th',
        b'code,card\n="0101",As\n\'0102,Th',
        "Kod;Valör;Färg\r\n101;Ess;Spader\r\n102;10;Hjärter".encode("cp1252"),
        "code\tcard\r\n101\tA♠\r\n102\t10♥".encode("utf-16"),
        workbook(["Code", "Card"], [101, "As"], ["0102", "Th"]),
        workbook([101.0, "A", "spades"], [102, 10, "hearts"]),
    ],
    ids=range(12),
)
def test_other_headings_spellings_and_formats_read_the_same(saved):
    assert codes.parse(saved) == CLEAN


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"code,card\n4E+12,As", "Row 2: A spreadsheet has rounded"),
        (b'code,card\n"4,006,381",As', "Row 2: A spreadsheet has rewritten"),
        (b"code,card,suit\n1,As,hearts", "Row 2"),
        (workbook(["code", "card"], [4006381333931234567, "As"]), "Row 2: A spreadsheet has"),
        (workbook(["code", "card"], [1, "As"], [2, "Th"], change=hiding(3)), "Row 3: It is hidden"),
    ],
    ids=["rounded", "grouped", "two suits", "too long", "hidden"],
)
def test_what_a_spreadsheet_has_spoilt_is_refused(saved, message):
    with pytest.raises(Malformed, match=message):
        codes.parse(saved)
