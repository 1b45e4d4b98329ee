"""Looking up a reader's code in its table's code map."""

from contextlib import suppress
from typing import NamedTuple

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.errors import Malformed
from tables.models.code_map import AIM_PREFIX, CUT, code_key, tag_of
from tables.trail import prepared


class Meaning(NamedTuple):
    card: str | None  # None if the code is not in the map
    tag: str | None = None  # the code in its one spelling, if no other physical card has it


def look_up(table: str, code: str) -> Meaning:
    """Return what a code means. A scanner's prefix may be in the code, the map, both or neither."""
    tag = tag_of(code)
    found = prepared.run(
        "SELECT coalesce(codes ->> %s::text, codes ->> %s::text, (SELECT value "
        "FROM jsonb_each_text(codes) WHERE key LIKE ']__%%' AND substr(key, 4) = %s LIMIT 1)), "
        "unique_codes FROM tables_codemap "
        "WHERE id = (SELECT code_map_id FROM tables_table WHERE code = %s)",
        [code_key(code), tag, AIM_PREFIX.sub("", code.strip()).casefold(), table],
    )
    card, is_unique = found[0] if found else (_card_named_by(tag), False)
    return Meaning(card, tag if is_unique and card else None)


def _card_named_by(code: str) -> str | None:
    """Return the card of a code such as 8h. With no suit, a number could mean any card."""
    with suppress(Malformed):
        if (card := parse_card(code)).suit and card != FACE_DOWN:
            return str(card)
    return CUT if code == CUT else None
