"""A section's rows as HTML, with each name linked to what lies behind it.

The template does not draw them, since it takes many times as long over thousands of cells.
"""

import html
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from itertools import chain, repeat

from django.http import HttpRequest
from django.utils.safestring import mark_safe

from audit.core.documents.document import Cell, Link, Section, is_figure, shades, shown
from audit.core.shell.declarations import Column, Days, declared
from audit.core.shell.links import may_open
from tables.wording.money import formats_of, locale

Urls = Mapping[Cell, str]


def rows_of(request: HttpRequest, section: Section, days: Days | None) -> list[str]:
    shaded = shades(section) if section.is_shaded else repeat(())
    urls = _urls(request, section, days)
    with formats_of(locale()):
        return [row(request, *each, urls) for each in zip(section.rows, shaded, strict=False)]


def row(
    request: HttpRequest,
    cells: Sequence[Cell],
    shaded: Iterable[int] = (),
    urls: Iterable[Urls | None] = (),
) -> str:
    drawn = map(_cell, repeat(request), cells, chain(shaded, repeat(0)), chain(urls, repeat(None)))
    return mark_safe("".join(drawn))


def _urls(request: HttpRequest, section: Section, days: Days | None) -> list[Urls | None]:
    """Return where each column's cells lead, if a capability knows what its heading names."""
    known = {str(name): leads for name, leads in chain(*declared("COLUMNS"))}
    return [
        known[heading](Column(request, {*cells}, days)) if heading in known else None
        for heading, cells in zip(section.columns, zip(*section.rows, strict=True), strict=False)
    ]


def _cell(request: HttpRequest, value: Cell, shade: int, urls: Urls | None) -> str:
    text = html.escape(str(shown(value)))
    url = value.url if isinstance(value, Link) else urls and urls.get(value)
    if url and may_open(request, url):
        kind = ' class="nowrap"' * (" " not in text)  # or BJ1-38 would break at its hyphen
        return f'<td{kind}><a href="{html.escape(url)}"><bdi>{text}</bdi></a></td>'
    if shade:
        return f'<td class="number heat-{shade}">{text}</td>'
    if type(value) is datetime:  # it may break before the time, but not inside the day
        day, _space, time = text.rpartition(" ")
        text = f'<span class="nowrap">{day}</span> {time}'
    kind = ' class="number"' if is_figure(value) else ' class="nowrap"' * (type(value) is date)
    return f"<td{kind}><bdi>{text}</bdi></td>"
