"""Code maps: loading one from CSV, and looking a reader's code up."""

import re

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.blackjack.refusals import Malformed, quoted
from tables.files.spreadsheets import read_csv
from tables.models.code_map import AIM_PREFIX, CUT, code_key
from tables.trail import prepared

_COLUMNS = {"code": ("code", "barcode"), "card": ("card",)}
_ROUNDED = re.compile(r"[0-9][.,][0-9]+e\+[0-9]+")


def parse(content: bytes) -> dict[str, str]:
    codes: dict[str, str] = {}
    for number, cells, *_ in read_csv(content, _COLUMNS, required=list(_COLUMNS)):
        try:
            key, card = _key(cells["code"]), _card(cells["card"])
            if codes.setdefault(key, card) != card:
                raise Malformed(f"The code {quoted(cells['code'])} already means {codes[key]}.")
        except Malformed as error:
            raise Malformed(f"Row {number}: {error}") from None
    if not codes:
        raise Malformed("The file has no codes.")
    return codes


def _key(code: str) -> str:
    if not code or not code.isprintable():
        raise Malformed("The code is empty, or has a character that cannot be printed.")
    if _ROUNDED.fullmatch(code.lower()):
        raise Malformed(f"A spreadsheet has rounded {quoted(code)}. Format the column as text.")
    return code_key(code)


def _card(text: str) -> str:
    if text.casefold() in (CUT, "cut card"):
        return CUT
    card = parse_card(text)
    if card is FACE_DOWN:
        raise Malformed("A code stands for a card or for the cut card, not for ??.")
    return str(card)


def look_up(table: str, code: str) -> str | None:
    """A scanner's prefix may be in the code, in the map, in both or in neither."""
    keys = [code_key(code), code_key(AIM_PREFIX.sub("", code.strip()))]
    found = prepared.run(
        "SELECT coalesce(codes ->> %s::text, codes ->> %s::text, (SELECT value "
        "FROM jsonb_each_text(codes) WHERE key LIKE ']__%%' AND substr(key, 4) = %s LIMIT 1)) "
        "FROM tables_codemap WHERE id = (SELECT code_map_id FROM tables_table WHERE code = %s)",
        [*keys, AIM_PREFIX.sub("", code.strip()).casefold(), table],
    )
    return found[0][0] if found else None
