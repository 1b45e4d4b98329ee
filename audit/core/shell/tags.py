"""The template library `audit`: the shell, links, and a document's tables and charts."""

import html
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import chain, repeat
from typing import Any

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from audit.core.documents.charts import Chart
from audit.core.documents.document import (
    Cell,
    Document,
    Instant,
    Link,
    Section,
    figure_columns,
    is_figure,
    shades,
    shown,
)
from audit.core.documents.drawing import Drawing
from audit.core.shell import first_page, menu
from audit.core.shell.declarations import Panel
from audit.core.shell.links import may_open
from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.models import House, Staff
from tables.wording.labels import PAYOUT_KINDS, SPOTS
from tables.wording.money import money, text_money
from tables.wording.steps import in_words

register = template.Library()
register.filter("shown", shown)
register.filter("money", money)
register.filter("amount", text_money)
register.filter("spot", lambda spot: SPOTS[spot])
register.filter("payout_kind", lambda kind: PAYOUT_KINDS.get(kind))
register.simple_tag(House.current, name="the_house")
register.simple_tag(menu.menu_for)
register.simple_tag(first_page.panels_for)
register.simple_tag(first_page.tasks_for)


@register.filter
def instant(moment: datetime) -> str:
    return shown(Instant(moment))


@register.filter
def holds(staff: Staff, roles: str) -> bool:
    return staff.holds(*roles.split())


@register.filter
def opens(request: HttpRequest, url: str) -> bool:
    return may_open(request, url)


@register.simple_tag(takes_context=True)
def link(context: template.RequestContext, url: str, text: object) -> str:
    """Return the text as a link, or alone if the reader may not open that page."""
    if not may_open(context.request, url):
        return format_html("<bdi>{}</bdi>", text)
    return format_html('<a href="{}" dir="auto">{}</a>', url, text)


@register.simple_tag(takes_context=True)
def show_panel(context: template.RequestContext, panel: Panel) -> str:
    return render_to_string(panel.template, dict(panel.context), context.request)


@register.inclusion_tag("admin/audit/sheet.html", takes_context=True)
def sheet(context: template.RequestContext, section: Section, id: object = "") -> dict[str, Any]:
    shaded = shades(section) if section.is_shaded else repeat(())
    request = context.request
    return {
        "section": section,
        "id": section.anchor or id,
        "has_chart": section.chart is not None,
        "columns": list(zip(section.columns, figure_columns(section), strict=False)),
        "rows": [_row(request, *each) for each in zip(section.rows, shaded, strict=False)],
        "total": _row(request, section.total),
    }


def _row(request: HttpRequest, cells: Sequence[Cell], shaded: Iterable[int] = ()) -> str:
    """Not in the template, which takes many times as long over a floor's thousands of cells."""
    return mark_safe("".join(map(_cell, repeat(request), cells, chain(shaded, repeat(0)))))


def _cell(request: HttpRequest, value: Cell, shade: int) -> str:
    text = html.escape(str(shown(value)))
    if isinstance(value, Link) and may_open(request, value.url):
        return f'<td><a href="{html.escape(value.url)}" dir="auto">{text}</a></td>'
    if shade:
        return f'<td class="number heat-{shade}">{text}</td>'
    kind = ' class="number"' if is_figure(value) else ' class="nowrap"' * (type(value) is date)
    return f"<td{kind}><bdi>{text}</bdi></td>"


@register.filter
def explained(document: Document) -> list[tuple[str, Cell, str]]:
    """Return each headline with the address of the first section that has the same figure."""
    anchors: dict[object, str] = {}
    for number, section in enumerate(document.sections, start=1):
        for label in chain(section.columns, (row[0] for row in section.rows if row)):
            anchors.setdefault(label, f"#{section.anchor or f'part-{number}'}")
    return [(label, value, anchors.get(label, "")) for label, value in document.headlines]


@register.inclusion_tag("charts/figure.html")
def chart(made: Chart | None) -> dict[str, Any]:
    """A template calls a document's LazyChart as it looks it up, so this gets the chart."""
    return {"drawing": made and Drawing(made)}


@register.inclusion_tag("admin/audit/cards.html")
def cards(written: list[str]) -> dict[str, Any]:
    return {
        "cards": [(card, in_words(card), card is FACE_DOWN) for card in map(parse_card, written)]
    }
