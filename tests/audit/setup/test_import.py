import pytest

from tables.models import CodeMap
from tests.forms import answering, confirmed, previewed, sent_on, warnings
from tests.imports import counts, refusal
from tests.workbooks import formatting, hiding, workbook

CLEAN = {"101": "As", "102": "Th"}


@pytest.fixture
def send(house):
    def sent(content, **query):
        return house.callers["admin"].upload("codes", content, encoding="windows-1252", **query)

    return sent


def loaded(answer):
    counts(answer)
    return CodeMap.objects.get(name="file").codes


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffCode;Card\r\n001;AH\r\n;\r\nX9;q♣\r\n",
        'Shoe 4, blue decks\n\nsep=,\n"card","Barcode",note\n"Ah",1,first\nQc , x9\n',
        "code\tcard\n1\tAh\ncode\tcard\nx9\tQc\n1\tAh\n",
    ],
)
def test_a_code_map_as_spreadsheets_save_it_reads_the_same(send, saved):
    assert loaded(send(saved)) == {"1": "Ah", "x9": "Qc"}


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"code,card\n1,Ah\n2,Zz\n", "Row 3: 'Zz' is not a card"),
        (b"code,card\n1,Ah\n01,Ad\n", "Row 3: The code '01' already means Ah"),
        (b"code,card\n4.00638E+12,Ah\n", "Row 2: A spreadsheet has rounded"),
        (b"code,card\n,Ah\n", "Row 2: The code is empty"),
        (b"code,card\n1,2,Ah\n", "Row 2: It has more cells"),
        (b"one,two\n", "No column is taken for Code"),
        (b"code,card\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\0", "not text in Unicode"),
    ],
)
def test_a_bad_code_map_is_refused_by_its_row(send, saved, message):
    assert message in refusal(send(saved))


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
def test_other_headings_spellings_and_formats_read_the_same(send, saved):
    assert loaded(send(saved)) == CLEAN


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"code,card\n4E+12,As", "Row 2: A spreadsheet has rounded"),
        (b'code,card\n"4,006,381",As', "Row 2: A spreadsheet has rewritten"),
        (b"code,card,suit\n1,As,hearts", "Row 2"),
        (workbook(["code", "card"], [4006381333931234567, "As"]), "Row 2: A spreadsheet has"),
        (
            workbook(["code", "card"], [1, "As"], [2, "Th"], change=hiding(3)),
            "hidden in the file, and would be loaded too: 3",
        ),
    ],
    ids=["rounded", "grouped", "two suits", "too long", "hidden"],
)
def test_what_a_spreadsheet_has_spoilt_is_refused(send, saved, message):
    assert message in refusal(send(saved))


def test_a_file_replaces_the_map_of_its_name_and_a_bad_one_leaves_it(send):
    assert counts(send("code,card\n1,Ah\n2,Ad\n3,As")) == (3, 0)
    assert counts(send("code,card\n1,Ah\n2,Ad\n3,As")) == (0, 0)
    assert "Row 3" in refusal(send("code,card\n1,5h\n2,no"))
    assert counts(send("code,card\n1,Ah\n2,Kd\n4,As")) == (1, 2)
    assert CodeMap.objects.get().codes == {"1": "Ah", "2": "Kd", "4": "As"}


def test_the_preview_gives_each_code_as_its_cell_shows_it(send):
    content = workbook(["Code", "Card"], [101, "As"], change=formatting("0000", "A2"))
    [row] = send(content, preview="1").json()["rows"]
    assert (row["code"], row["card"], CodeMap.objects.count()) == ("0101", "As", 0)


def test_unique_codes_are_doubted_if_there_are_too_few_for_a_shoe(send, office):
    tags = "uid,card\n" + "".join(f"E2{n:04X},{'A23456789TJQK'[n % 13]}\n" for n in range(312))
    assert counts(send(tags, unique="1")) == (312, 0)
    assert CodeMap.objects.get().unique_codes

    admin = office("admin")
    page = previewed(admin, "codes", "code,card\n1,Ah", "Barcodes.csv")
    asked = sent_on(admin, page, **answering(page, {"its own code": "Yes"}))
    assert "only 1 codes" in warnings(asked)
    assert confirmed(admin, asked).status_code == 302
    assert CodeMap.objects.get(name="Barcodes").unique_codes
