"""Code maps: loading one from a file, and looking a reader's code up."""

import re
from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.errors import Malformed, quoted
from tables.files import spreadsheets
from tables.files.cells import Grid
from tables.floor.cards.card_names import card_named, read_card
from tables.models.code_map import AIM_PREFIX, CUT, code_key
from tables.trail import prepared

_COLUMNS = {"code": ["code", "barcode"], "card": ["card"]}
_SECOND_BEST = {
    "code": "uid, rfid, epc, tag, tag id, card code, reader code, kod, streckkod, kortkod, "
    "vonalkód, الرمز, رمز, الباركود, card id, id",
    "card": "rank, card name, face, valör, kort, lap, kártya, الورقة, ورقة, الرتبة, value, värde, "
    "érték, القيمة",
    "suit": "suit, suits, svit, färg, szín, الشكل, النوع",
}
_ORDERS = (("code", "card"), ("card", "code"), ("code", "card", "suit"), ("card", "suit", "code"))
# What a spreadsheet makes of a code that it takes for a long number, an amount or a date.
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?e\+[0-9]+", re.IGNORECASE)
_REWRITTEN = re.compile(r"[1-9][0-9]{0,2}([,\xa0\u202f][0-9]{3})+(\.0+)?|[0-9-]{10} 00:00:00")
_WITH_DECIMALS = re.compile(r"([0-9]+)[.,]00?")


def parse(content: bytes) -> dict[str, str]:
    second_best = {name: words.split(", ") for name, words in _SECOND_BEST.items()}
    layout = spreadsheets.Layout(_COLUMNS, list(_COLUMNS), second_best, _likeliest_order)
    codes: dict[str, str] = {}
    for line in spreadsheets.read(content, layout):
        try:
            line.check()
            if line.hidden:
                raise Malformed(_("It is hidden. Show it or delete it."))
            code = line.cells["code"]
            key, card = _key(code), read_card(line.cells["card"], line.cells.get("suit", ""))
            if codes.setdefault(key, card) != card:
                message = _("The code {code} already means {card}.")
                raise Malformed(message.format(code=quoted(code), card=codes[key]))
        except Malformed as error:
            raise Malformed(line.says(error)) from None
    if not codes:
        raise Malformed(_("The file has no codes."))
    return codes


def _likeliest_order(grid: Grid) -> Sequence[str]:
    """With no headings, the order in which the rows name the most ranks and suits."""

    def named(order: Sequence[str], row: list[str]) -> int:
        cells = dict(zip(order, row, strict=False))
        return len(card_named(cells.get("card", ""), cells.get("suit", "")) or "")

    # One row alone is more likely to be headings that we do not know.
    fitting = [order for order in _ORDERS if len(grid) > 1 and named(order, grid[0][1])]
    return max(fitting, key=lambda order: sum(named(order, row) for _n, row in grid), default=())


def _key(code: str) -> str:
    if _ROUNDED.fullmatch(code):
        message = _("A spreadsheet has rounded {code}. Format the column as text.")
        raise Malformed(message.format(code=quoted(code)))
    if _REWRITTEN.fullmatch(code):
        message = _("A spreadsheet has rewritten {code}. Format the column as text.")
        raise Malformed(message.format(code=quoted(code)))
    if not code or not code.isprintable():
        raise Malformed(_("The code is empty, or has a character that cannot be printed."))
    whole = _WITH_DECIMALS.fullmatch(code)
    return code_key(whole[1] if whole else code)


def look_up(table: str, code: str) -> str | None:
    """A scanner's prefix may be in the code, in the map, in both or in neither."""
    keys = [code_key(code), code_key(AIM_PREFIX.sub("", code.strip()))]
    found = prepared.run(
        "SELECT coalesce(codes ->> %s::text, codes ->> %s::text, (SELECT value "
        "FROM jsonb_each_text(codes) WHERE key LIKE ']__%%' AND substr(key, 4) = %s LIMIT 1)) "
        "FROM tables_codemap WHERE id = (SELECT code_map_id FROM tables_table WHERE code = %s)",
        [*keys, AIM_PREFIX.sub("", code.strip()).casefold(), table],
    )
    return found[0][0] if found else _own_name(keys[1])


def _own_name(code: str) -> str | None:
    """With no map, a code has to name its suit too, since a bare number could mean any card."""
    with suppress(Malformed):
        if (card := parse_card(code)).suit and card != FACE_DOWN:
            return str(card)
    return CUT if code == CUT else None
