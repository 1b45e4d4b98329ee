"""PDF, set by Typst. The document goes in as JSON, so nothing in it is ever read as markup."""

import json
import re

from django.utils import timezone
from django.utils.translation import get_language, get_language_bidi

from audit.core.documents.charts import LazyChart
from audit.core.documents.document import (
    Cell,
    Document,
    Section,
    figure_columns,
    is_figure,
    shades,
    shown,
)
from audit.core.documents.drawing import Drawing
from audit.core.documents.typesetting import typeset

_PORTRAIT_COLUMNS, _PORTRAIT_CHARACTERS = 7, 90
_LONG_TEXT = 20  # characters: more than a date and time
_LONGEST_WORD = 21  # the template breaks a longer one, unless it is an amount
_AMOUNT = re.compile(r"\d[.,\u00a0\u202f]\d")
_ALL_ZEROS = str.maketrans("123456789", "0" * 9)
_MEASURED = 12


def render(document: Document) -> bytes:
    return typeset(for_typst(document))


def for_typst(document: Document) -> str:
    """Return what `typeset` takes. It needs no language or database, so any thread may call it."""
    data = {
        "title": document.title,
        "subtitle": document.subtitle,
        "printed": shown(timezone.now()),
        "language": get_language() or "en",
        "rtl": get_language_bidi(),
        "wide": any(map(_is_wide, document.sections)),
        "headlines": [[label, _cell(value)] for label, value in document.headlines],
        "card": document.is_card,
        "chart": _chart(document.chart),
        "sections": [_section(section) for section in document.sections],
    }
    return json.dumps(data)


def _chart(make: LazyChart | None) -> dict[str, object] | None:
    if make is None or not (chart := make()).stops:
        return None
    drawing = Drawing(chart)
    return {"title": chart.title, "legend": drawing.legend(), "svg": drawing.svg()}


def _lengths(section: Section) -> list[int]:
    """Return each column's width in characters. Text that is longer than 45 wraps."""
    columns = zip(*section.rows, strict=True)
    return [min(45, max(len(shown(cell)) for cell in column)) for column in columns]


def _is_wide(section: Section) -> bool:
    crowded = len(section.columns) > 5 and sum(_lengths(section)) > _PORTRAIT_CHARACTERS
    return crowded or len(section.columns) > _PORTRAIT_COLUMNS


def _section(section: Section) -> dict[str, object]:
    rows = [[_cell(cell) for cell in row] for row in section.rows]
    total = [_cell(cell) for cell in section.total]
    texts = list(zip(*filter(None, [*rows, total]), strict=True))
    return {
        "title": section.title,
        "note": section.note,
        "chart": _chart(section.chart),
        "columns": list(section.columns),
        "figures": figure_columns(section),
        "has-prose": any(map(_prose_length, texts)),
        "stretch": _stretch(section, texts),
        "unbroken": list(map(_unbroken, texts)),
        "rows": rows,
        "shades": shades(section) if section.is_shaded else [],
        "total": total,
    }


def _prose_length(column: tuple[str, ...]) -> int:
    """Return the length of a column's longest text, or 0 if it is too short to be wrapped."""
    longest = max(map(len, column))
    return min(120, longest) if longest > _LONG_TEXT else 0


def _stretch(section: Section, texts: list[tuple[str, ...]]) -> list[int]:
    """Return each column's share of the spare width. Long text takes it, or else one column."""
    if any(lengths := list(map(_prose_length, texts))):
        return lengths
    if section.is_shaded and texts[1:]:
        return [int(column > 0) for column in range(len(texts))]
    last_text = max((n for n, each in enumerate(figure_columns(section)) if not each), default=0)
    return [int(column == last_text) for column in range(len(texts))]


def _unbroken(column: tuple[str, ...]) -> list[str]:
    """Return the pieces of a column that could be the widest, of those that stay on one line."""
    pieces = set(column)
    if _prose_length(column):
        words = (word for cell in pieces for word in cell.split(" "))
        pieces = {word if _AMOUNT.search(word) else word[:_LONGEST_WORD] for word in words}
    shapes = {piece.translate(_ALL_ZEROS) for piece in pieces}  # digits are equally wide
    return sorted(shapes, key=lambda piece: (-len(piece), piece))[:_MEASURED]


def _cell(cell: Cell) -> str:
    return shown(cell).replace(" ", "\u00a0") if is_figure(cell) else shown(cell)
