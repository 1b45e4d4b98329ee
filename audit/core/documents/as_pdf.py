"""PDF, set by Typst. The document goes in as JSON, so nothing in it is ever read as markup."""

import json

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
_LONGEST_WORD = 21  # the template breaks a longer one


def render(document: Document) -> bytes:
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
    return typeset(json.dumps(data))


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
        "stretch": list(map(_stretch, texts)),
        "widest": list(map(_widest, texts)),
        "rows": rows,
        "shades": shades(section) if section.is_shaded else [],
        "total": total,
    }


def _stretch(column: tuple[str, ...]) -> int:
    """Return a column's share of the spare width. Only a column of long text gets any."""
    longest = max(map(len, column))
    return min(120, longest) if longest > _LONG_TEXT else 0


def _widest(column: tuple[str, ...]) -> str:
    """Return the longest text in a column that must not be broken across lines."""
    if not _stretch(column):
        return max(column, key=len)
    words = (word[:_LONGEST_WORD] for cell in column for word in cell.split(" "))
    return max(words, key=len)


def _cell(cell: Cell) -> str:
    return shown(cell).replace(" ", "\u00a0") if is_figure(cell) else shown(cell)
