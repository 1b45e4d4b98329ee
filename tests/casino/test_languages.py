import gettext
import shutil
import subprocess
import sys
from datetime import date
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from audit.core.documents.document import shown
from tables.errors import Malformed
from tables.wording.money import neutral_formats, parse_typed
from tests.audit.books import example
from tests.forms import submit
from tests.pit import placing
from tests.served import ROOT, needs

CATALOGS = [
    f"casino/locale/{language}/LC_MESSAGES/{domain}.po"
    for language in ("sv", "hu", "ar")
    for domain in ("django", "djangojs")
]


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    """A copy of the source whose catalogs have every message that is in it now."""
    needs("xgettext")
    copy = tmp_path_factory.mktemp("source")
    for name in ("audit", "casino", "tables", "templates"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for domain in ("django", "djangojs"):
        command = [sys.executable, "-m", "casino"]
        subprocess.run([*command, "makemessages", "-a", "-d", domain], cwd=copy, check=True)
    return copy


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("catalog", CATALOGS)
def test_every_message_is_translated_and_compiled(gathered, catalog):
    with (gathered / catalog).open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    with (ROOT / catalog).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert len(messages) > 100
    assert [m.id for m in messages if not m.string or m.fuzzy] == []
    assert [m.id for m in messages if blanks(m.id) != blanks(m.string)] == []
    found = (
        compiled.pgettext(m.context, m.id) if m.context else compiled.gettext(m.id)
        for m in messages
    )
    assert [m.id for m, text in zip(messages, found, strict=True) if text != m.string] == []


def test_prompts_and_refusals_follow_the_header_and_codes_and_amounts_do_not(table):
    def send(language, bets, key):
        headers = {"Accept-Language": language, "Idempotency-Key": key}
        return table.request("POST", "tables/BJ1/rounds/", headers, json=placing(bets)).json()

    english, swedish = (send(language, {1: 6000}, "twice") for language in ("en", "sv-SE,en;q=0.5"))
    assert english["code"] == swedish["code"] == "outside-limits"
    assert ("6,000.00" in english["detail"], "6\u00a0000,00" in swedish["detail"]) == (True, True)
    assert "limits" not in swedish["detail"]
    assert swedish["limits"] == english["limits"]


def test_a_state_in_one_language_is_not_taken_for_that_in_another(table):
    table.deal("5")
    answer = table.get("tables/BJ1/", headers={"Accept-Language": "hu"})
    again = table.get("tables/BJ1/", headers={"If-None-Match": answer.headers["ETag"]})
    assert again.status_code == 200
    assert "osztó" in answer.json()["next"]["prompt"].lower()


def test_a_report_follows_its_readers_locale_except_in_csv(house, office):
    example(house)
    manager = office("manager")
    submit(manager, "/language/", language="hu")
    page = manager.get("/admin/audit/report/1/change/").text
    assert ("16\u00a0750,00" in page, "Expected closer" in page) == (True, False)
    csv = manager.get("/admin/audit/report/1/change/?format=csv").text
    assert ("16750.00" in csv, "200 × 100.00" in csv, ",00" in csv) == (True, True, False)


def test_signs_shares_and_cards_are_not_turned_round_in_arabic(house):
    sentence = "BJ1-38 3:2 -1,250.50; 3 / 4; 10♥"
    with translation.override("ar"):
        isolated = shown(sentence).replace("\u2066", "[").replace("\u2069", "]")
        assert isolated == "BJ1-38 3:2 [-1,250.50]; [3 / 4]; [10♥]"
        assert shown(date(2027, 1, 31)) == "2027/01/31"
        with neutral_formats():
            assert (shown(sentence), shown(date(2027, 1, 31))) == (sentence, "2027-01-31")


@pytest.mark.parametrize(
    ("language", "typed", "minor"),
    [
        ("en", "1,250.50", 125_050),
        ("en", "1,250", 125_000),
        ("en", "12,5", 1250),
        ("sv", "1 250,50", 125_050),
        ("sv", "12.50", 1250),
        ("hu", "1.250", 125_000),
        ("ar", "١٬٢٥٠٫٥٠", 125_050),
    ],
)
def test_an_amount_is_read_as_its_locale_types_it(house, language, typed, minor):
    with translation.override(language):
        assert parse_typed(typed) == minor
        with pytest.raises(Malformed):
            parse_typed("1,2,5")
